# Middlewares that change a path or a header, or redirect, alone and in chains.
#> http://shop.example.com/{strip,slash,add,replace,regex,both,headers,secure,moved,temporary}{,/,/a/b?q=1,x,/a%2Fb,/a%20b}
#> http://shop.example.com/{secure,moved/a} POST
#> http://www.example.com/{,a?q=1}
#> http://shop.example.com/headers {x-gone=1,x-real-ip=10.0.0.1,x-forwarded-for=10.0.0.1}
#> https://shop.example.com/
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: "Host(`shop.example.com`) && PathPrefix(`/strip`)"
      kind: Rule
      middlewares: [{ name: strip }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/slash`)"
      kind: Rule
      middlewares: [{ name: slash }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/add`)"
      kind: Rule
      middlewares: [{ name: add }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/replace`)"
      kind: Rule
      middlewares: [{ name: replace }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/regex`)"
      kind: Rule
      middlewares: [{ name: regex }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/both`)"
      kind: Rule
      middlewares: [{ name: both }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/headers`)"
      kind: Rule
      middlewares: [{ name: headers }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/secure`)"
      kind: Rule
      middlewares: [{ name: secure }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/moved`)"
      kind: Rule
      middlewares: [{ name: moved }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/temporary`)"
      kind: Rule
      middlewares: [{ name: temporary }]
      services: [{ name: one, port: 80 }]
    - match: "Host(`www.example.com`)"
      kind: Rule
      middlewares: [{ name: www }]
      services: [{ kind: TraefikService, name: noop@internal }]
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: secure, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`shop.example.com`)"
      kind: Rule
      middlewares: [{ name: headers }, { name: secure }]
      services: [{ name: one, port: 80 }]
  tls: { secretName: site }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip, namespace: shop }
spec:
  stripPrefix: { prefixes: [/strip] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: slash, namespace: shop }
spec:
  stripPrefix: { prefixes: [/slash/] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: add, namespace: shop }
spec:
  addPrefix: { prefix: /v2 }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: replace, namespace: shop }
spec:
  replacePath: { path: /fixed }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: regex, namespace: shop }
spec:
  replacePathRegex: { regex: "^/regex/([^/]+)/(.*)", replacement: "/$2/${1}" }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: both, namespace: shop }
spec:
  chain: { middlewares: [{ name: strip-both }, { name: add }] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip-both, namespace: shop }
spec:
  stripPrefix: { prefixes: [/both] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: headers, namespace: shop }
spec:
  headers:
    customRequestHeaders: { X-Team: shop, X-Gone: "" }
    customResponseHeaders: { X-Served: traefik }
    frameDeny: true
    stsSeconds: 600
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: secure, namespace: shop }
spec:
  redirectScheme: { scheme: https, permanent: true }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: www, namespace: shop }
spec:
  redirectRegex:
    { regex: '^https?://www\.example\.com/(.*)', replacement: "https://shop.example.com/${1}", permanent: true }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: moved, namespace: shop }
spec:
  redirectRegex: { regex: '^http://shop\.example\.com/moved/(.*)', replacement: "http://shop.example.com/new/${1}" }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: temporary, namespace: shop }
spec:
  redirectScheme: { scheme: https, port: "9443" }
