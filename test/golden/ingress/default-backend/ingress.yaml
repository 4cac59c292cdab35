# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fallback
  namespace: platform
spec:
  tls:
    - hosts:
        - status.example.com
      secretName: status-tls
  defaultBackend:
    service:
      name: sorry
      port:
        number: 80
  rules:
    - host: status.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: status
                port:
                  number: 80
    - http:
        paths:
          - path: /ping
            pathType: Exact
            backend:
              service:
                name: status
                port:
                  number: 80
