apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop}
spec:
  gatewayClassName: istio
  listeners:
    - name: a
      port: 443
      protocol: HTTPS
      hostname: a.example.com
      tls:
        certificateRefs: [{name: site}]
        options: {gateway.istio.io/tls-terminate-mode: MUTUAL}
    - name: b
      port: 443
      protocol: HTTPS
      hostname: b.example.com
      tls: {certificateRefs: [{name: site}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
