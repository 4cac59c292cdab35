apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata:
  name: storefront
  namespace: shop
spec:
  entryPoints:
    - websecure
  routes:
    - match: Host(`shop.example.com`)
      kind: Rule
      middlewares:
        - name: security-headers
      services:
        - name: web
          port: 80
          weight: 9
        - name: web-next
          port: 80
          weight: 1
    - match: Host(`shop.example.com`) && PathPrefix(`/api/`)
      kind: Rule
      middlewares:
        - name: strip-api
      services:
        - name: api
          port: 80
  tls:
    secretName: shop-tls
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata:
  name: storefront-http
  namespace: shop
spec:
  entryPoints:
    - web
  routes:
    - match: Host(`shop.example.com`)
      kind: Rule
      middlewares:
        - name: to-https
      services:
        - kind: TraefikService
          name: noop@internal
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: reports
  namespace: shop
  annotations:
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.middlewares: shop-office@kubernetescrd
spec:
  ingressClassName: traefik
  tls:
    - hosts:
        - reports.example.com
      secretName: reports-tls
  rules:
    - host: reports.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: api
                port:
                  number: 80
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: security-headers
  namespace: shop
spec:
  headers:
    stsSeconds: 31536000
    contentTypeNosniff: true
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: strip-api
  namespace: shop
spec:
  stripPrefix:
    prefixes:
      - /api
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: to-https
  namespace: shop
spec:
  redirectScheme:
    scheme: https
    permanent: true
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata:
  name: office
  namespace: shop
spec:
  ipAllowList:
    sourceRange:
      - 198.51.100.0/24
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
  name: web-next
  namespace: shop
spec:
  selector:
    app: web-next
  ports:
    - port: 80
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
    - port: 80
      targetPort: 8080
