apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop, creationTimestamp: 2026-01-01T00:00:00Z}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 80, name: http-80-aexamplecomx, protocol: HTTP}
      hosts: [a.example.com]
---
apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: second, namespace: shop, creationTimestamp: 2026-02-01T00:00:00Z}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 80, name: http-80-bexamplecomx, protocol: HTTP}
      hosts: [b.example.com]
    - port: {number: 443, name: tls-bexamplecomx, protocol: HTTPS}
      hosts: [b.example.com]
      tls: {mode: SIMPLE, credentialName: site}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: a, namespace: shop}
spec:
  hosts: [a.example.com, b.example.com]
  gateways: [shop/edge]
  http: [{route: [{destination: {host: web}}]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: b, namespace: shop}
spec:
  hosts: [b.example.com]
  gateways: [second]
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
