apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers: [{port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: z, namespace: shop, creationTimestamp: 2026-01-01T00:00:00Z}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - {match: [{uri: {prefix: /api}}], route: [{destination: {host: api}}]}
    - {route: [{destination: {host: web}}]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: a, namespace: shop, creationTimestamp: 2026-02-01T00:00:00Z}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - {match: [{uri: {prefix: /api/v2}}], route: [{destination: {host: old}}]}
    - {match: [{uri: {prefix: /docs}}], route: [{destination: {host: old}}]}
    - {route: [{destination: {host: api}}]}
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
---
apiVersion: v1
kind: Service
metadata: {name: old, namespace: shop}
spec: {selector: {app: old}, ports: [{name: http, port: 80}]}
