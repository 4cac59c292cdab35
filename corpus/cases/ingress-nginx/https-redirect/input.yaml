apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.200
spec:
  ingressClassName: nginx
  tls:
    - hosts: [ shop.example.com ]
      secretName: shop-tls
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /cart
            pathType: Prefix
            backend: { service: { name: cart, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: feed
  namespace: shop
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/ssl-redirect: "false"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /feed
            pathType: Prefix
            backend: { service: { name: feed, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: docs
  namespace: shop
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/preserve-trailing-slash: "true"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /docs
            pathType: Prefix
            backend: { service: { name: docs, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: solver
  namespace: shop
  creationTimestamp: "2025-01-04T00:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /.well-known/acme-challenge/one
            pathType: Exact
            backend: { service: { name: solver, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: forced
  namespace: shop
  creationTimestamp: "2025-01-05T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/force-ssl-redirect: "true"
spec:
  ingressClassName: nginx
  rules:
    - host: forced.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: web, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: feed, namespace: shop }
spec: { selector: { app: feed }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: docs, namespace: shop }
spec: { selector: { app: docs }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: solver, namespace: shop }
spec: { selector: { app: solver }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: web, namespace: shop }
spec: { selector: { app: web }, ports: [ { port: 80 } ] }
