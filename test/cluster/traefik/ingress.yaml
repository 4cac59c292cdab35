# Ingress with its annotations. A Prefix path is no whole segment.
#> {http,https}://{shop.example.com,a.example.com,a.b.example.com,secure.test}/{,api,apiary,api/x,exact,exact/x,v1/x,admin,first/x}
#> http://shop.example.com/admin from=198.51.100.7
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop, namespace: shop }
spec:
  ingressClassName: traefik
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - { path: "/", pathType: Prefix, backend: { service: { name: one, port: { number: 80 } } } }
          - { path: "/api", pathType: Prefix, backend: { service: { name: two, port: { number: 80 } } } }
          - { path: "/exact", pathType: Exact, backend: { service: { name: three, port: { number: 80 } } } }
          - { path: "/first/x", pathType: Prefix, backend: { service: { name: two, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  namespace: shop
  annotations:
    traefik.ingress.kubernetes.io/router.middlewares: shop-office@kubernetescrd, shop-strip@kubernetescrd
spec:
  ingressClassName: traefik
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - { path: "/admin", pathType: Prefix, backend: { service: { name: three, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: first
  namespace: shop
  annotations:
    traefik.ingress.kubernetes.io/router.priority: "1000"
spec:
  ingressClassName: traefik
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - { path: "/first", pathType: Prefix, backend: { service: { name: three, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wild
  namespace: shop
  annotations:
    traefik.ingress.kubernetes.io/router.pathmatcher: PathRegexp
    traefik.ingress.kubernetes.io/router.entrypoints: web
    traefik.ingress.kubernetes.io/router.priority: "5"
spec:
  ingressClassName: traefik
  rules:
    - host: "*.example.com"
      http:
        paths:
          - {
              path: "/v[0-9]+/",
              pathType: ImplementationSpecific,
              backend: { service: { name: three, port: { number: 80 } } },
            }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: secure
  namespace: shop
  annotations:
    traefik.ingress.kubernetes.io/router.entrypoints: websecure
    traefik.ingress.kubernetes.io/router.tls: "true"
spec:
  ingressClassName: traefik
  tls: [{ hosts: [secure.test], secretName: site }]
  rules:
    - host: "secure.test"
      http:
        paths:
          - { path: "/", pathType: Prefix, backend: { service: { name: two, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: fallback, namespace: blog }
spec:
  ingressClassName: traefik
  defaultBackend: { service: { name: one, port: { number: 80 } } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: office, namespace: shop }
spec:
  ipAllowList: { sourceRange: [198.51.100.0/24] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip, namespace: shop }
spec:
  stripPrefix: { prefixes: [/admin] }
