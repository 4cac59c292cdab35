# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: arcade
  namespace: arcade
  annotations:
    kubernetes.io/ingress.class: nsx
spec:
  rules:
    - host: arcade.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: game
                port:
                  number: 80
          - path: /scores
            pathType: Prefix
            backend:
              service:
                name: scores
                port:
                  number: 80
