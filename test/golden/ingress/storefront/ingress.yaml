# Verdict: equivalent: same behaviour on 2 hosts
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
    external-dns.alpha.kubernetes.io/ttl: "120"
spec:
  ingressClassName: public
  tls:
    - hosts:
        - shop.example.com
      secretName: shop-tls
  rules:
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
