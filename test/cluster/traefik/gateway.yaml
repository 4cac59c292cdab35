# Gateway API with ExtensionRefs, and each way in which Traefik departs from the specification.
#> http://shop.example.com/{,office,up,long/path,a/img/b,old/a%2Fb,old/a%20b,old/it's%3A%C3%A9,old/,see,a%20b,mirror,split,noop,left,right,/office,x/../office}
#> http://shop.example.com/{office from=198.51.100.7,up POST, x-agent=a-mobile-b}
#> http://{own.example.com,a.b.example.com}/{,own,long/path}
#> https://{a.sealed.test,a.b.sealed.test,set.example.com}/
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: { name: edge, namespace: shop }
spec:
  gatewayClassName: traefik
  listeners:
    - { name: http, port: 8000, protocol: HTTP }
    - { name: own, port: 8000, protocol: HTTP, hostname: own.example.com }
    - { name: tls, port: 8443, protocol: TLS, tls: { mode: Passthrough } }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: shop, namespace: shop }
spec:
  parentRefs: [{ name: edge, sectionName: http }]
  hostnames: ["shop.example.com"]
  rules:
    - matches: [{ path: { type: PathPrefix, value: "/" } }]
      backendRefs: [{ name: one, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/office" } }]
      filters: [{ type: ExtensionRef, extensionRef: { group: traefik.io, kind: Middleware, name: office } }]
      backendRefs: [{ name: three, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/up" } }]
      filters: [{ type: ExtensionRef, extensionRef: { group: traefik.io, kind: Middleware, name: up } }]
    - matches: [{ path: { type: RegularExpression, value: "/img/" } }]
      backendRefs: [{ name: three, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/old" } }]
      filters: [{ type: URLRewrite, urlRewrite: { path: { type: ReplacePrefixMatch, replacePrefixMatch: /new } } }]
      backendRefs: [{ name: one, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/see" } }]
      filters: [{ type: RequestRedirect, requestRedirect: { hostname: a.test, statusCode: 308 } }]
    - matches: [{ path: { type: PathPrefix, value: "/a%20b" } }]
      backendRefs: [{ name: three, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/mirror" } }]
      filters: [{ type: RequestMirror, requestMirror: { backendRef: { name: three, port: 80 } } }]
      backendRefs: [{ name: one, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/split" } }]
      backendRefs: [{ group: traefik.io, kind: TraefikService, name: split }]
    - matches: [{ headers: [{ type: RegularExpression, name: X-Agent, value: mobile }] }]
      backendRefs: [{ name: three, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/noop" } }]
      backendRefs: [{ group: traefik.io, kind: TraefikService, name: noop@internal }]
    - matches: [{ path: { type: PathPrefix, value: "/left" } }]
      backendRefs:
        [
          {
            name: two,
            port: 80,
            filters: [{ type: RequestHeaderModifier, requestHeaderModifier: { set: [{ name: X-Rule, value: left }] } }],
          },
        ]
    - matches: [{ path: { type: PathPrefix, value: "/right" } }]
      backendRefs:
        [
          {
            name: two,
            port: 80,
            filters:
              [{ type: RequestHeaderModifier, requestHeaderModifier: { set: [{ name: X-Rule, value: right }] } }],
          },
        ]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: wild, namespace: shop }
spec:
  parentRefs: [{ name: edge, sectionName: http }]
  hostnames: ["*.example.com"]
  rules:
    - matches: [{ path: { type: PathPrefix, value: "/long/path" } }]
      backendRefs: [{ name: three, port: 80 }]
    - matches: [{ path: { type: PathPrefix, value: "/" } }]
      backendRefs: [{ name: three, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: own, namespace: shop }
spec:
  parentRefs: [{ name: edge, sectionName: own }]
  rules:
    - matches: [{ path: { type: PathPrefix, value: "/own" } }]
      backendRefs: [{ name: one, port: 80 }]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: { name: sealed, namespace: shop }
spec:
  parentRefs: [{ name: edge, sectionName: tls }]
  hostnames: ["*.sealed.test"]
  rules: [{ backendRefs: [{ name: vault, port: 443 }] }]
---
apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: split, namespace: shop }
spec:
  weighted:
    services: [{ name: one, port: 80 }, { name: three, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: office, namespace: shop }
spec:
  ipAllowList: { sourceRange: [198.51.100.0/24] }
---
apiVersion: traefik.io/v1alpha1
kind: Middleware
metadata: { name: up, namespace: shop }
spec:
  redirectScheme: { scheme: https }
