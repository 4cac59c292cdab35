apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
  annotations:
    kubernetes.io/ingress.class: nsx
    ncp/http-redirect: "true"
    cert-manager.io/cluster-issuer: public-acme
spec:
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
          - path: /cart
            pathType: Exact
            backend:
              service:
                name: cart
                port:
                  number: 80
          - path: /cart
            pathType: Prefix
            backend:
              service:
                name: cart
                port:
                  number: 80
          - path: /media
            pathType: Prefix
            backend:
              service:
                name: media
                port:
                  name: http
          - path: /healthz
            pathType: ImplementationSpecific
            backend:
              service:
                name: web
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: back-office
  namespace: shop
  annotations:
    kubernetes.io/ingress.class: nsx
    kubernetes.io/ingress.allow-http: "false"
    ncp/allowed-source-range: 198.51.100.7/25, 203.0.113.10-203.0.113.20, 192.0.2.77
spec:
  tls:
    - hosts:
        - shop.example.com
      secretName: shop-tls
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /admin
            pathType: Exact
            backend:
              service:
                name: admin
                port:
                  number: 80
          - path: /admin
            pathType: Prefix
            backend:
              service:
                name: admin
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
  name: cart
  namespace: shop
spec:
  selector:
    app: cart
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: media
  namespace: shop
spec:
  selector:
    app: media
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: admin
  namespace: shop
spec:
  selector:
    app: admin
  ports:
    - name: http
      port: 80
      targetPort: 8080
