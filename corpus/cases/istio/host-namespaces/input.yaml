apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 80, name: http-80-shopaexamplecomnewsbexamplecomx, protocol: HTTP}
      hosts: [shop/a.example.com, news/b.example.com]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com, b.example.com]
  gateways: [shop/edge]
  http: [{route: [{destination: {host: web}}]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: n, namespace: news}
spec:
  hosts: [a.example.com, b.example.com]
  gateways: [shop/edge]
  http: [{match: [{uri: {prefix: /n}}], route: [{destination: {host: news}}]}]
---
apiVersion: v1
kind: Service
metadata: {name: news, namespace: news}
spec: {selector: {app: news}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
