apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: orders
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/use-regex: "true"
    nginx.ingress.kubernetes.io/rewrite-target: /$2
    nginx.ingress.kubernetes.io/x-forwarded-prefix: /orders
spec:
  ingressClassName: nginx
  tls:
    - hosts: [api.example.com]
      secretName: api-tls
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /orders(/|$)(.*)
            pathType: ImplementationSpecific
            backend:
              service:
                name: orders
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: invoices
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/rewrite-target: /invoice/$1/pdf
    nginx.ingress.kubernetes.io/upstream-vhost: invoices.internal.example.com
    nginx.ingress.kubernetes.io/connection-proxy-header: keep-alive
spec:
  ingressClassName: nginx
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /invoices/([0-9]+)
            pathType: ImplementationSpecific
            backend:
              service:
                name: invoices
                port:
                  number: 80
---
# Its neighbours turn this path into a regex too.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: status
  namespace: shop
spec:
  ingressClassName: nginx
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /status
            pathType: Exact
            backend:
              service:
                name: status
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: orders
  namespace: shop
spec:
  selector:
    app: orders
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: invoices
  namespace: shop
spec:
  selector:
    app: invoices
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: status
  namespace: shop
spec:
  selector:
    app: status
  ports:
    - port: 80
      targetPort: 8080
