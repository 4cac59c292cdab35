apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
          - path: /cart
            pathType: Prefix
            backend: { service: { name: cart, port: { number: 80 } } }
          - path: /cart/total
            pathType: Exact
            backend: { service: { name: total, port: { number: 80 } } }
          - path: /api
            pathType: ImplementationSpecific
            backend: { service: { name: api, port: { number: 80 } } }
          - path: /docs/
            pathType: Prefix
            backend: { service: { name: docs, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: total, namespace: shop }
spec: { selector: { app: total }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: api, namespace: shop }
spec: { selector: { app: api }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: docs, namespace: shop }
spec: { selector: { app: docs }, ports: [ { port: 80 } ] }
