apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 80, name: http-80-examplecomx, protocol: HTTP}
      hosts: ["*.example.com"]
      tls: {httpsRedirect: true}
    - port: {number: 80, name: http-80-othertestx, protocol: HTTP}
      hosts: [other.test]
    - port: {number: 443, name: tls-examplecomx, protocol: HTTPS}
      hosts: ["*.example.com"]
      tls: {mode: SIMPLE, credentialName: site}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com, other.test]
  gateways: [shop/edge]
  http: [{match: [{uri: {prefix: /api}}], route: [{destination: {host: api}}]}]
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
