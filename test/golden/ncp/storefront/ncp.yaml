# info ncp-redirect-status-assumed: The status with which NCP redirects to HTTPS is not documented. 302 is assumed.
#     input.yaml:10 Ingress shop/storefront, metadata.annotations["ncp/http-redirect"]
# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: back-office
  namespace: shop
  annotations:
    kubernetes.io/ingress.allow-http: "false"
    kubernetes.io/ingress.class: nsx
    ncp/allowed-source-range: 192.0.2.77/32, 198.51.100.0/25, 203.0.113.10-203.0.113.20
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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
  annotations:
    cert-manager.io/cluster-issuer: public-acme
    kubernetes.io/ingress.class: nsx
    ncp/http-redirect: "true"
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
          - path: /healthz
            pathType: Exact
            backend:
              service:
                name: web
                port:
                  number: 80
          - path: /media
            pathType: Prefix
            backend:
              service:
                name: media
                port:
                  name: http
