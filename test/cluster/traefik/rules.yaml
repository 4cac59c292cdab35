# The rule language, and priorities by length and by hand.
#> http://{shop.example.com,SHOP.example.com,shop.example.com.,other.test}/{,api,apiary,api/v1,api/internal/x,exact,exact/,item/12,item/x,a/b.png,low,x/y}
#> http://shop.example.com/api {POST,DELETE,x-canary=yes,x-canary=no,x-agent=a-mobile-b}
#> http://shop.example.com/search{,?q=1,?q=2,?page=33,?page=x}
#> http://{a.tenants.test,a.b.tenants.test,tenants.test,a.one.test,a.b.one.test,eu.regions.test,asia.regions.test}/
#> http://shop.example.com/{/api,x/../api,./api,%61pi,api%2Fv1,api/a%20b,two%20words,api/internal%2fx}
#> http://office.example.com/ {from=198.51.100.7,from=198.51.100.200}
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: "Host(`shop.example.com`)"
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/api`) && !PathPrefix(`/api/internal`)"
      kind: Rule
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && (Path(`/exact`) || Path(`/two words`))"
      kind: Rule
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && PathRegexp(`^/item/[0-9]+$`)"
      kind: Rule
      services: [{ name: two, port: 80 }]
    - match: 'Host(`shop.example.com`) && PathRegexp(`\.png$`)'
      kind: Rule
      priority: 500
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/low`)"
      kind: Rule
      priority: 1
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/api`) && Method(`POST`)"
      kind: Rule
      priority: 300
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && Header(`X-Canary`, `yes`)"
      kind: Rule
      priority: 301
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && HeaderRegexp(`X-Agent`, `mobile`)"
      kind: Rule
      priority: 302
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && Query(`q`, `1`)"
      kind: Rule
      priority: 303
      services: [{ name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && QueryRegexp(`page`, `^[0-9]+$`)"
      kind: Rule
      priority: 304
      services: [{ name: three, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: hosts, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: 'HostRegexp(`^.+\.tenants\.test$`)'
      kind: Rule
      services: [{ name: two, port: 80 }]
    - match: "Host(`*.one.test`)"
      kind: Rule
      services: [{ name: three, port: 80 }]
    - match: 'HostRegexp(`^(eu|us)\.regions\.test$`)'
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "PathPrefix(`/x`)"
      kind: Rule
      priority: 2
      services: [{ name: three, port: 80 }]
    - match: "Host(`office.example.com`) && ClientIP(`198.51.100.0/24`) && !PathPrefix(`/x`)"
      kind: Rule
      priority: 900
      services: [{ name: one, port: 80 }]
