apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - {port: {number: 80, name: http-80-x, protocol: HTTP}, hosts: ["*"]}
    - {port: {number: 8080, name: http-8080-x, protocol: HTTP}, hosts: ["*"]}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com]
  gateways: [shop/edge]
  http:
    - {match: [{uri: {prefix: /a}}], redirect: {uri: /new}}
    - match: [{uri: {prefix: /b}}]
      redirect: {authority: www.example.com, redirectCode: 308}
    - {match: [{uri: {prefix: /c}}], redirect: {scheme: https}}
    - {match: [{uri: {prefix: /d}}], redirect: {scheme: https, port: 8443}}
    - match: [{uri: {prefix: /e}}]
      redirect: {authority: www.example.com, derivePort: FROM_REQUEST_PORT}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
