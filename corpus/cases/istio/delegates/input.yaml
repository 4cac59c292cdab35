apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers: [{port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: root, namespace: shop}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - match: [{uri: {prefix: /api}}]
      headers: {request: {set: {x-root: "1"}}}
      delegate: {name: api}
    - {match: [{uri: {prefix: /gone}}], delegate: {name: gone}}
    - {match: [{uri: {prefix: /news}}], delegate: {name: news, namespace: news}}
    - {route: [{destination: {host: web}}]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: api, namespace: shop}
spec:
  http:
    - {match: [{uri: {prefix: /api/v1}}], route: [{destination: {host: old}}]}
    - {match: [{uri: {prefix: /other}}], route: [{destination: {host: old}}]}
    - {match: [{uri: {regex: /api/r.*}}], route: [{destination: {host: old}}]}
    - {route: [{destination: {host: api}}]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: news, namespace: news}
spec: {http: [{route: [{destination: {host: news}}]}]}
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
