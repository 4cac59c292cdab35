# The syntax of Traefik 2, as the default and for one route.
#! --core.defaultRuleSyntax=v2
#> http://{a.test,b.test,c.test,x.sub.test,x.y.sub.test}/{,users/12,users/x,users/12/more,files/a/b,left,right}
#> http://a.test/ {PUT,PATCH,x-a=1,x-b=abc}
#> http://a.test/?{mode=fast,mode=slow}
#> http://new.test/{v1,vx}
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: old, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: "Host(`a.test`, `b.test`)"
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "Host(`a.test`) && Path(`/users/{id:[0-9]+}`)"
      kind: Rule
      services: [{ name: two, port: 80 }]
    - match: "Host(`b.test`) && PathPrefix(`/files/{name}`, `/left`)"
      kind: Rule
      services: [{ name: three, port: 80 }]
    - match: "HostRegexp(`{name:[a-z0-9-]+}.sub.test`)"
      kind: Rule
      services: [{ name: two, port: 80 }]
    - match: "Host(`a.test`) && Method(`PUT`, `POST`)"
      kind: Rule
      priority: 100
      services: [{ name: three, port: 80 }]
    - match: "Headers(`X-A`, `1`)"
      kind: Rule
      priority: 101
      services: [{ name: two, port: 80 }]
    - match: "HeadersRegexp(`X-B`, `^a`)"
      kind: Rule
      priority: 102
      services: [{ name: three, port: 80 }]
    - match: "Query(`mode=fast`)"
      kind: Rule
      priority: 103
      services: [{ name: two, port: 80 }]
    - match: "Host(`new.test`) && PathRegexp(`^/v[0-9]`)"
      kind: Rule
      syntax: v3
      services: [{ name: one, port: 80 }]
