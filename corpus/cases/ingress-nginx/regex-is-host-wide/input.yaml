apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: items
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/use-regex: "true"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /items/[0-9]+
            pathType: ImplementationSpecific
            backend: { service: { name: item, port: { number: 80 } } }
          - path: /items/[0-9]+/photos$
            pathType: ImplementationSpecific
            backend: { service: { name: photos, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: login
  namespace: shop
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /login
            pathType: Exact
            backend: { service: { name: login, port: { number: 80 } } }
          - path: /items
            pathType: Prefix
            backend: { service: { name: list, port: { number: 80 } } }
          - path: /items/7
            pathType: Prefix
            backend: { service: { name: seven, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: other
  namespace: shop
  creationTimestamp: "2025-01-03T00:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: other.example.com
      http:
        paths:
          - path: /login
            pathType: Exact
            backend: { service: { name: login, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: item, namespace: shop }
spec: { selector: { app: item }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: photos, namespace: shop }
spec: { selector: { app: photos }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: login, namespace: shop }
spec: { selector: { app: login }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: list, namespace: shop }
spec: { selector: { app: list }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: seven, namespace: shop }
spec: { selector: { app: seven }, ports: [ { port: 80 } ] }
