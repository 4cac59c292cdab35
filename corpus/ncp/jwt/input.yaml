apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: orders-api
  namespace: orders
  annotations:
    kubernetes.io/ingress.class: nsx
    kubernetes.io/ingress.allow-http: "false"
    ncp/jwt-alg: RS256
    ncp/jwt-secret: token-issuer
    ncp/jwt-token: _cookie_session
    ncp/jwt-realm: orders
    ncp/jwt-preserve: "false"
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
    kubernetes.io/ingress.class: nsx
    kubernetes.io/ingress.allow-http: "false"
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
---
apiVersion: v1
kind: Secret
metadata:
  name: token-issuer
  namespace: orders
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    MIIDHTCCAgWgAwIBAgIUXwcAoiAaIACg2VCSg1LY1+uOJgQwDQYJKoZIhvcNAQEL
    BQAwHTEbMBkGA1UEAwwSdG9rZW5zLmV4YW1wbGUuY29tMCAXDTI3MDEwMjA4MzM0
    N1oYDzIxMjYxMjA5MDgzMzQ3WjAdMRswGQYDVQQDDBJ0b2tlbnMuZXhhbXBsZS5j
    b20wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQC65N1Wv2UoDTGY9ms4
    0Lt7slV47hbwjpKyaigz+QI+dVgzuP98gWa0tGmUSa6ThgIeMCA7xiPqO+7MDIx1
    s7BiFIR9GDaem+zlgbTtWP2Cw4fLZYaRYtn9/tCdnXIAH/t3DXmgswgxc6xdKsQb
    tIIPuvSVeiEMve0OUWlFLrbETIGxbbuwOL/YN1fJ69i0RMshKu/KLHcskKiIuZjd
    W7Frhu8dJqHw0WbYnblbKiQMFCdGVBU8f/Q6Sp+C+0xoOfJK6vUze5BD6/PwF1VG
    tO8IXoifndhtJz3d+VhGN3vhGGhbv/IUufx4XXWDnaPfv4KUH7exjPTSJI+ttj/p
    gd5RAgMBAAGjUzBRMB0GA1UdDgQWBBRUZ/ud9kMpQ+vuWNnk/VTOcmmwZDAfBgNV
    HSMEGDAWgBRUZ/ud9kMpQ+vuWNnk/VTOcmmwZDAPBgNVHRMBAf8EBTADAQH/MA0G
    CSqGSIb3DQEBCwUAA4IBAQCtBXhDM7pQFUljEz+G8w0YkxioRB1N/NNFPSwfVMzU
    uPIcXon6Ulq3hUS2ge86drKTpnR//ey6gpzMgc1Lw6yeidBZ+5klvddSTpzxl5um
    4VXUt+jpCjoIvVuvw1aSjNGj8l5hMxf+fvuA0DnWYAzZQs4axt5rp2GBaWAK0hAp
    +8nVdJa1DZaEznj/rsZloZnSZ8n9h47DjLQhfzP+IzN97eZ4+eYIQQalmwunAr9V
    4nW937Y/Z7nIc1gkqngT6w2jrWrZccoSXTS28P7JeFZI5G3kKFOabQl5WRdJhOsf
    /7iC9XYm0oVdTacb29aEuZEqEhM6vKFDOdNUsdctqabh
    -----END CERTIFICATE-----
---
apiVersion: v1
kind: Service
metadata:
  name: orders
  namespace: orders
spec:
  selector:
    app: orders
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: hooks
  namespace: orders
spec:
  selector:
    app: hooks
  ports:
    - name: http
      port: 80
      targetPort: 8080
