apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: storefront, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 80, name: http, protocol: HTTP}
      hosts: [shop.example.com]
      tls: {httpsRedirect: true}
    - port: {number: 443, name: https, protocol: HTTPS}
      hosts: [shop.example.com]
      tls: {mode: SIMPLE, credentialName: shop-tls}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: storefront, namespace: shop}
spec:
  hosts: [shop.example.com]
  gateways: [storefront]
  http:
    - match:
        - uri: {exact: /sale}
      redirect: {uri: /offers, redirectCode: 302}
    - match:
        - uri: {prefix: /api/}
      delegate: {name: api}
    - route:
        - destination: {host: web, subset: stable}
          weight: 90
        - destination: {host: web, subset: canary}
          weight: 10
      headers:
        response:
          set: {x-frame-options: DENY}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: api, namespace: shop}
spec:
  http:
    - rewrite: {uri: /}
      timeout: 20s
      route:
        - destination: {host: api, port: {number: 8080}}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: web, namespace: shop}
spec:
  host: web
  trafficPolicy:
    loadBalancer:
      consistentHash:
        httpCookie: {name: cart, ttl: 600s}
  subsets:
    - {name: stable, labels: {track: stable}}
    - {name: canary, labels: {track: canary}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: shop}
spec:
  selector: {app: api}
  ports: [{name: http, port: 8080}]
