apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - {port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}
    - port: {number: 443, name: tls-x, protocol: HTTPS}
      hosts: ["*"]
      tls: {mode: SIMPLE, credentialName: site}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com, b.example.com]
  gateways: [shop/edge]
  http:
    - match: [{port: 443, uri: {prefix: /p}}]
      route: [{destination: {host: api}}]
    - match: [{scheme: {exact: http}, uri: {prefix: /s}}]
      route: [{destination: {host: old}}]
    - match: [{authority: {exact: b.example.com}}]
      route: [{destination: {host: api}}]
    - {route: [{destination: {host: web}}]}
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
