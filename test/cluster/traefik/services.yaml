# Splits, mirrors, and the ways to reach a Service. A router whose Service is missing is dropped.
#> http://shop.example.com/{,split,nested,mirrored,sticky,h2c,unverified,verified,named,plain,outside,missing,across}
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: "Host(`shop.example.com`)"
      kind: Rule
      services: [{ name: three, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/split`)"
      kind: Rule
      services: [{ name: one, port: 80, weight: 3 }, { name: two, port: 80 }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/nested`)"
      kind: Rule
      services: [{ kind: TraefikService, name: nested }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/mirrored`)"
      kind: Rule
      services: [{ kind: TraefikService, name: mirrored }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/sticky`)"
      kind: Rule
      services: [{ name: one, port: 80, sticky: { cookie: { name: cart, maxAge: 60 } } }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/h2c`)"
      kind: Rule
      services: [{ name: two, port: 80, scheme: h2c }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/unverified`)"
      kind: Rule
      services: [{ name: vault, port: 443, serversTransport: unverified }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/verified`)"
      kind: Rule
      services: [{ name: vault, port: 443, serversTransport: verified }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/named`)"
      kind: Rule
      services: [{ name: two, port: http }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/plain`)"
      kind: Rule
      services: [{ name: vault, port: 443, scheme: http }]
    - match: "Host(`shop.example.com`) && PathPrefix(`/outside`)"
      kind: Rule
      services: [{ name: outside, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: missing, namespace: shop }
spec:
  entryPoints: [web]
  routes:
    - match: "Host(`shop.example.com`) && PathPrefix(`/missing`)"
      kind: Rule
      services: [{ name: absent, port: 80 }]
---
apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: nested, namespace: shop }
spec:
  weighted:
    services: [{ name: three, port: 80 }, { kind: TraefikService, name: inner }]
---
apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: inner, namespace: shop }
spec:
  weighted:
    services: [{ name: one, port: 80 }, { name: two, port: 80, weight: 0 }]
---
apiVersion: traefik.io/v1alpha1
kind: TraefikService
metadata: { name: mirrored, namespace: shop }
spec:
  mirroring: { name: one, port: 80, mirrors: [{ name: two, port: 80, percent: 100 }] }
---
apiVersion: traefik.io/v1alpha1
kind: ServersTransport
metadata: { name: unverified, namespace: shop }
spec:
  insecureSkipVerify: true
---
apiVersion: traefik.io/v1alpha1
kind: ServersTransport
metadata: { name: verified, namespace: shop }
spec:
  serverName: vault.test
  rootCAs: [{ configMap: vault-ca }]
---
apiVersion: v1
kind: Service
metadata: { name: outside, namespace: shop }
spec:
  type: ExternalName
  externalName: api.example.org
  ports: [{ port: 80 }]
