apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers: [{port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - match: [{uri: {prefix: /two}}]
      headers: {request: {set: {x-a: route}}}
      route:
        - destination: {host: web}
          weight: 50
          headers: {request: {set: {x-a: own, x-b: own}}}
        - {destination: {host: api}, weight: 50}
    - match: [{uri: {prefix: /one}}]
      headers: {request: {set: {x-a: route}}}
      route: [{destination: {host: web}, headers: {request: {set: {x-a: own}}}}]
    - headers:
        request:
          set: {host: web.internal, x-ip: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}
          remove: [x-secret]
        response: {add: {x-frame-options: DENY}}
      route: [{destination: {host: web}}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: shop}
spec: {selector: {app: api}, ports: [{name: http, port: 80}]}
