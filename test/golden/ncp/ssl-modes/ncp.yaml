# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ledger
  namespace: finance
  annotations:
    kubernetes.io/ingress.allow-http: "false"
    ncp/connection_multiplexing_enabled: "true"
    ncp/connection_multiplexing_number: "100"
    ncp/ssl-mode: reencrypt
spec:
  ingressClassName: datacenter
  tls:
    - hosts:
        - ledger.example.com
      secretName: ledger-tls
  rules:
    - host: ledger.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: ledger
                port:
                  number: 443
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: vault
  namespace: finance
  annotations:
    kubernetes.io/ingress.allow-http: "false"
    ncp/ssl-mode: passthrough
spec:
  ingressClassName: datacenter
  tls:
    - hosts:
        - vault.example.com
  rules:
    - host: vault.example.com
      http:
        paths:
          - pathType: ImplementationSpecific
            backend:
              service:
                name: vault
                port:
                  number: 443
