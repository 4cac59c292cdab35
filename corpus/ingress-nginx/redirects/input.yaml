apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: console
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/app-root: /dashboard
    nginx.ingress.kubernetes.io/force-ssl-redirect: "true"
    nginx.ingress.kubernetes.io/preserve-trailing-slash: "true"
spec:
  ingressClassName: nginx
  rules:
    - host: console.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: console
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: blog
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/permanent-redirect: https://news.example.com/archive
    nginx.ingress.kubernetes.io/permanent-redirect-code: "308"
spec:
  ingressClassName: nginx
  rules:
    - host: blog.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: console
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sale
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/temporal-redirect: https://shop.example.com/offers
    nginx.ingress.kubernetes.io/temporal-redirect-code: "307"
spec:
  ingressClassName: nginx
  rules:
    - host: sale.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: console
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: feeds
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/ssl-redirect: "false"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [feeds.example.com]
      secretName: feeds-tls
  rules:
    - host: feeds.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: feeds
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: console
  namespace: shop
spec:
  selector:
    app: console
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: feeds
  namespace: shop
spec:
  selector:
    app: feeds
  ports:
    - port: 80
      targetPort: 8080
