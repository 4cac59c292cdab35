apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/denylist-source-range: 198.51.100.0/24
    nginx.ingress.kubernetes.io/limit-rps: "20"
    nginx.ingress.kubernetes.io/limit-connections: "10"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [shop.example.com]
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
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/whitelist-source-range: 10.0.0.0/8, 192.0.2.7
    nginx.ingress.kubernetes.io/auth-type: basic
    nginx.ingress.kubernetes.io/auth-secret: admin-users
    nginx.ingress.kubernetes.io/auth-realm: Staff only
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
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
  name: reports
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/auth-url: http://login.shop.svc.cluster.local/check
    nginx.ingress.kubernetes.io/auth-signin: https://login.example.com/start
    nginx.ingress.kubernetes.io/auth-response-headers: X-User, X-Email
    nginx.ingress.kubernetes.io/limit-rpm: "300"
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /reports
            pathType: Prefix
            backend:
              service:
                name: reports
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: metrics
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/satisfy: any
    nginx.ingress.kubernetes.io/allowlist-source-range: 10.0.0.0/8
    nginx.ingress.kubernetes.io/auth-type: basic
    nginx.ingress.kubernetes.io/auth-secret: metrics-users
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /metrics
            pathType: Prefix
            backend:
              service:
                name: metrics
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: partners
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/auth-tls-secret: shop/partner-ca
    nginx.ingress.kubernetes.io/auth-tls-verify-client: "on"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [partners.example.com]
      secretName: partners-tls
  rules:
    - host: partners.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: partners
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: legacy
  namespace: shop
  annotations:
    nginx.ingress.kubernetes.io/server-snippet: |
      location /internal { deny all; }
    nginx.ingress.kubernetes.io/configuration-snippet: |
      if ($http_x_debug) { return 403; }
spec:
  ingressClassName: nginx
  tls:
    - hosts: [legacy.example.com]
      secretName: legacy-tls
  rules:
    - host: legacy.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: legacy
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
    - port: 80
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
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: reports
  namespace: shop
spec:
  selector:
    app: reports
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: metrics
  namespace: shop
spec:
  selector:
    app: metrics
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: partners
  namespace: shop
spec:
  selector:
    app: partners
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: legacy
  namespace: shop
spec:
  selector:
    app: legacy
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: login
  namespace: shop
spec:
  selector:
    app: login
  ports:
    - port: 80
      targetPort: 8080
