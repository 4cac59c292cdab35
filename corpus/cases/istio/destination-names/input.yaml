apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers: [{port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}]
---
apiVersion: v1
kind: Service
metadata: {name: news, namespace: news}
spec: {selector: {app: news}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: one, namespace: shop}
spec: {selector: {app: one}, ports: [{name: http, port: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: two, namespace: shop}
spec:
  selector: {app: two}
  ports: [{name: http, port: 80}, {name: http-b, port: 81}]
---
apiVersion: v1
kind: Service
metadata: {name: far, namespace: shop}
spec:
  selector: {app: far}
  ports: [{name: http, port: 82}, {name: http-b, port: 81}]
---
apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: {name: cdn, namespace: shop}
spec:
  hosts: [cdn.example.org]
  resolution: DNS
  ports: [{number: 80, name: http, protocol: HTTP}]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - match: [{uri: {prefix: /full}}]
      route: [{destination: {host: news.news.svc.cluster.local}}]
    - match: [{uri: {prefix: /short}}]
      route: [{destination: {host: news.news}}]
    - {match: [{uri: {prefix: /one}}], route: [{destination: {host: one}}]}
    - {match: [{uri: {prefix: /two}}], route: [{destination: {host: two}}]}
    - {match: [{uri: {prefix: /far}}], route: [{destination: {host: far}}]}
    - match: [{uri: {prefix: /cdn}}]
      route: [{destination: {host: cdn.example.org}}]
    - {match: [{uri: {prefix: /none}}], route: [{destination: {host: none}}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
