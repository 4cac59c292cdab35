apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: istio
  listeners: [{name: http, port: 80, protocol: HTTP}]
---
apiVersion: networking.istio.io/v1
kind: ServiceEntry
metadata: {name: cdn, namespace: shop}
spec:
  hosts: [cdn.example.org]
  resolution: DNS
  ports: [{number: 443, name: http, protocol: HTTP}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: cdn, namespace: shop}
spec: {host: cdn.example.org, trafficPolicy: {tls: {mode: SIMPLE}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: a, namespace: shop}
spec:
  parentRefs: [{name: edge}]
  hostnames: [a.example.com]
  rules:
    - matches: [{path: {value: /cdn}}]
      backendRefs:
        - group: networking.istio.io
          kind: Hostname
          name: cdn.example.org
          port: 443
    - matches: [{path: {value: /gone}}]
      backendRefs:
        - group: networking.istio.io
          kind: Hostname
          name: gone.example.org
          port: 443
