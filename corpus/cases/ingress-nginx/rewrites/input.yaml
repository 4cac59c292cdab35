apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: strip
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /$2
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /app(/|$)(.*)
            pathType: ImplementationSpecific
            backend: { service: { name: app, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: whole
  namespace: shop
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /old
            pathType: Prefix
            backend: { service: { name: old, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: swap
  namespace: shop
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /v2/$2/$1
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /user/([a-z]+)/([0-9]+)
            pathType: ImplementationSpecific
            backend: { service: { name: users, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: away
  namespace: shop
  creationTimestamp: "2025-01-04T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: https://help.example.org/$1
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /help/(.*)
            pathType: ImplementationSpecific
            backend: { service: { name: app, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: app, namespace: shop }
spec: { selector: { app: app }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: old, namespace: shop }
spec: { selector: { app: old }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: users, namespace: shop }
spec: { selector: { app: users }, ports: [ { port: 80 } ] }
