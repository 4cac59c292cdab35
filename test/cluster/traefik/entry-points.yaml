# What an entry point puts before every router, and references across namespaces.
#! --entrypoints.web.http.redirections.entrypoint.to=:443
#! --entrypoints.web.http.redirections.entrypoint.scheme=https
#! --entrypoints.websecure.http.middlewares=blog-office@kubernetescrd
#! --providers.kubernetescrd.allowCrossNamespace=true
#> {http,https}://{shop.example.com,stranger.test}/{,blog/a} {,from=198.51.100.7,POST}
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  routes:
    - match: "Host(`shop.example.com`)"
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/blog`)"
      kind: Rule
      middlewares: [{ name: strip, namespace: blog }]
      services: [{ name: one, namespace: blog, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: office, namespace: blog }
spec:
  ipAllowList: { sourceRange: [198.51.100.0/24] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: strip, namespace: blog }
spec:
  stripPrefix: { prefixes: [/blog] }
