apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
  annotations:
    cert-manager.io/cluster-issuer: public-acme
    external-dns.alpha.kubernetes.io/ttl: "120"
spec:
  ingressClassName: public
  tls:
    - hosts:
        - shop.example.com
      secretName: shop-tls
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: web
                port:
                  number: 80
          - path: /api
            pathType: Prefix
            backend:
              service:
                name: api
                port:
                  name: http
          - path: /robots.txt
            pathType: Exact
            backend:
              service:
                name: assets
                port:
                  number: 80
    - host: "*.cdn.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: assets
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  selector:
    app: web
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
spec:
  selector:
    app: api
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: assets
  namespace: shop
spec:
  selector:
    app: assets
  ports:
    - name: http
      port: 80
      targetPort: 8080
