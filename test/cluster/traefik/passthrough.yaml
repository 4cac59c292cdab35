# Passthrough beside HTTPS routers, which win only where they name the host.
#> https://{vault.example.com,shop.example.com,a.sealed.test,a.b.sealed.test,open.sealed.test,stranger.test}/{,a}
apiVersion: traefik.io/v1alpha1
kind: IngressRouteTCP
metadata: { name: vault, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "HostSNI(`vault.example.com`)"
      services: [{ name: vault, port: 443 }]
    - match: "HostSNI(`shop.example.com`)"
      services: [{ name: vault, port: 443 }]
    - match: 'HostSNIRegexp(`^.+\.sealed\.test$`)'
      services: [{ name: two, port: 80 }]
  tls: { passthrough: true }
---
apiVersion: traefik.io/v1alpha1
kind: IngressRoute
metadata: { name: shop, namespace: shop }
spec:
  entryPoints: [websecure]
  routes:
    - match: "Host(`shop.example.com`) || Host(`open.sealed.test`)"
      kind: Rule
      services: [{ name: one, port: 80 }]
    - match: "PathPrefix(`/a`)"
      kind: Rule
      services: [{ name: three, port: 80 }]
  tls: { secretName: site }
