# Every guard that has a row, in front of an open rule.
#> https://shop.example.com/{,office,staff,account,both,/office,%6Fffice,x/../staff,office/%0A} {,from=198.51.100.7,login,from=198.51.100.7 login}
#> https://shop.example.com/office x-forwarded-for=198.51.100.7
#> {http,https}://mutual.example.com/
#> https://vault.example.com/ {,from=198.51.100.7}
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`shop.example.com`)"
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/office`)"
      kind: Rule
      middlewares: [{ name: office }]
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/staff`)"
      kind: Rule
      middlewares: [{ name: staff }]
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/account`)"
      kind: Rule
      middlewares: [{ name: account }]
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/both`)"
      kind: Rule
      middlewares: [{ name: both }]
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/limited`)"
      kind: Rule
      middlewares: [{ name: limited }]
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/cors`)"
      kind: Rule
      middlewares: [{ name: cors }]
      services: [{ name: two, port: 80 }]
  tls: { secretName: site }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: mutual, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`mutual.example.com`)"
      kind: Rule
      services: [{ name: three, port: 80 }]
  tls: { secretName: site, options: { name: clients } }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata: { name: vault, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "HostSNI(`vault.example.com`)"
      middlewares: [{ name: office }]
      services: [{ name: vault, port: 443 }]
  tls: { passthrough: true }
---
apiVersion: traefik.io/v1alpha1
kind: TLSOption
metadata: { name: clients, namespace: shop }
spec:
  clientAuth: { secretNames: [clients], clientAuthType: RequireAndVerifyClientCert }
---
apiVersion: traefik.io/v1alpha1
kind: MiddlewareTCP
metadata: { name: office, namespace: shop }
spec:
  ipAllowList: { sourceRange: [198.51.100.0/24] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: office, namespace: shop }
spec:
  ipAllowList: { sourceRange: [198.51.100.0/24] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: staff, namespace: shop }
spec:
  basicAuth: { secret: users }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: account, namespace: shop }
spec:
  forwardAuth: { address: http://login.shop.svc/check, authResponseHeaders: [X-User] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: both, namespace: shop }
spec:
  chain: { middlewares: [{ name: office }, { name: staff }] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: limited, namespace: shop }
spec:
  rateLimit: { average: 2, period: 1h, burst: 2 }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: cors, namespace: shop }
spec:
  headers: { accessControlAllowOriginList: [https://app.example.com], accessControlAllowMethods: [GET] }
