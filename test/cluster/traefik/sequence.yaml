# Middlewares that come before a login, headers that replace each other, and TLS from Traefik's own store.
#> https://shop.example.com/{forged,inner/a,framed} {,login}
#> https://shop.example.com/admins
#> https://modern.example.com/
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`shop.example.com`) && PathPrefix(`/forged`)"
      kind: Rule
      middlewares: [{ name: forged }, { name: account }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/admins`)"
      kind: Rule
      middlewares: [{ name: admins }, { name: account }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/inner`)"
      kind: Rule
      middlewares: [{ name: inner }, { name: account }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/sign-in`)"
      kind: Rule
      middlewares: [{ name: sign-in }, { name: account }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/framed`)"
      kind: Rule
      middlewares: [{ name: framed }]
      services: [{ name: one, port: 80 }]
  tls: { secretName: site }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: modern, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`modern.example.com`)"
      kind: Rule
      services: [{ name: two, port: 80 }]
  tls: { options: { name: modern } }
---
apiVersion: traefik.io/v1alpha1
kind: TLSOption
metadata: { name: modern, namespace: shop }
spec:
  minVersion: VersionTLS13
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: account, namespace: shop }
spec:
  forwardAuth: { address: http://login.shop.svc/check, authResponseHeaders: [X-User, X-Asked] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: forged, namespace: shop }
spec:
  headers: { customRequestHeaders: { X-User: "" } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: admins, namespace: shop }
spec:
  headers: { customRequestHeaders: { X-Required-Group: admins } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: inner, namespace: shop }
spec:
  stripPrefix: { prefixes: [/inner] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: sign-in, namespace: shop }
spec:
  errors: { status: ["401"], query: /start, service: { name: two, port: 80 } }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: framed, namespace: shop }
spec:
  headers:
    frameDeny: true
    contentTypeNosniff: true
    stsSeconds: 600
    sslRedirect: true
    customResponseHeaders:
      { X-Frame-Options: SAMEORIGIN, X-Content-Type-Options: "", Strict-Transport-Security: max-age=5 }
