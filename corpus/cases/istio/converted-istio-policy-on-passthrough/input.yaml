apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: gateway-system}
spec:
  gatewayClassName: istio
  infrastructure: {parametersRef: {group: "", kind: ConfigMap, name: shared-service}}
  listeners:
    - name: https-a-example-com
      protocol: HTTPS
      port: 443
      hostname: a.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: site, namespace: istio-system}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [shop]}]
    - name: tls-b-example-com
      protocol: TLS
      port: 443
      hostname: b.example.com
      tls: {mode: Passthrough}
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [shop]}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shared-service, namespace: gateway-system}
data:
  {
    service: "spec:

      \  externalTrafficPolicy: \"Local\"\n"
  }
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: shared-shop-a, namespace: gateway-system}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: shared}]
  action: DENY
  rules:
    - from: [{source: {notIpBlocks: [198.51.100.0/24]}}]
      to:
        - operation: {hosts: [a.example.com, a.example.com:*], paths: [/admin], ports: ["443"]}
      when: [{key: connection.sni, values: [a.example.com]}]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: shared-shop-b, namespace: gateway-system}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: shared}]
  action: DENY
  rules:
    - from: [{source: {notIpBlocks: [198.51.100.0/24]}}]
      to: [{operation: {ports: ["443"]}}]
      when: [{key: connection.sni, values: [b.example.com]}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: site-from-gateway-system, namespace: istio-system}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: site}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: a, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-a-example-com
  hostnames: [a.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: Exact, value: /admin}}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: b, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: tls-b-example-com
  hostnames: [b.example.com]
  rules: [{backendRefs: [{group: "", kind: Service, name: api, port: 80, weight: 1}]}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: shop}
spec: {selector: {app: api}, ports: [{name: http, port: 80}]}
