# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: orders-api
  namespace: orders
  annotations:
    kubernetes.io/ingress.allow-http: "false"
    kubernetes.io/ingress.class: nsx
    ncp/jwt-alg: RS256
    ncp/jwt-preserve: "false"
    ncp/jwt-realm: orders
    ncp/jwt-secret: token-issuer
    ncp/jwt-token: _cookie_session
spec:
  tls:
    - hosts:
        - api.example.com
      secretName: api-tls
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /orders
            pathType: Prefix
            backend:
              service:
                name: orders
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: webhooks
  namespace: orders
  annotations:
    kubernetes.io/ingress.allow-http: "false"
    kubernetes.io/ingress.class: nsx
    ncp/jwt-alg: HS256
    ncp/jwt-secret: hook-key
    ncp/jwt-token: _arg_token
spec:
  tls:
    - hosts:
        - api.example.com
      secretName: api-tls
  rules:
    - host: api.example.com
      http:
        paths:
          - path: /hooks/payment
            pathType: Exact
            backend:
              service:
                name: hooks
                port:
                  number: 80
