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
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: staff
  namespace: shop
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/allowlist-source-range: 192.0.2.0/24
    nginx.ingress.kubernetes.io/denylist-source-range: 192.0.2.100
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /staff
            pathType: Prefix
            backend: { service: { name: staff, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: typo
  namespace: shop
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.0/24,
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /typo
            pathType: Prefix
            backend: { service: { name: staff, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: empty
  namespace: shop
  creationTimestamp: "2025-01-04T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/denylist-source-range: ""
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /empty
            pathType: Prefix
            backend: { service: { name: staff, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: staff, namespace: shop }
spec: { selector: { app: staff }, ports: [ { port: 80 } ] }
