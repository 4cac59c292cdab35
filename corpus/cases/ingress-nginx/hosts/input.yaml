apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  namespace: shop
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    nginx.ingress.kubernetes.io/server-alias: store.example.org
spec:
  ingressClassName: nginx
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
  name: tenants
  namespace: shop
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: nginx
  rules:
    - host: "*.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: tenants, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fallback
  namespace: shop
  creationTimestamp: "2025-01-03T00:00:00Z"
spec:
  ingressClassName: nginx
  defaultBackend: { service: { name: fallback, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: cart, namespace: shop }
spec: { selector: { app: cart }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: tenants, namespace: shop }
spec: { selector: { app: tenants }, ports: [ { port: 80 } ] }
---
apiVersion: v1
kind: Service
metadata: { name: fallback, namespace: shop }
spec: { selector: { app: fallback }, ports: [ { port: 80 } ] }
