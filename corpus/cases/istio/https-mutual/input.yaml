apiVersion: networking.istio.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  selector: {istio: ingressgateway}
  servers:
    - port: {number: 443, name: tls-aexamplecomx, protocol: HTTPS}
      hosts: [a.example.com]
      tls: {mode: MUTUAL, credentialName: site}
    - port: {number: 443, name: tls-bexamplecomx, protocol: HTTPS}
      hosts: [b.example.com]
      tls: {mode: OPTIONAL_MUTUAL, credentialName: site}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: web, namespace: shop}
spec:
  hosts: [a.example.com, b.example.com]
  gateways: [shop/edge]
  http: [{route: [{destination: {host: web}}]}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
