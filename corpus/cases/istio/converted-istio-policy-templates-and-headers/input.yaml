apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: gateway-system}
spec:
  gatewayClassName: istio
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [shop]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [a.example.com, b.example.com]
  rules:
    - matches:
        - {path: {type: RegularExpression, value: /.*}}
        - {path: {type: Exact, value: /files}}
        - path: {type: PathPrefix, value: /ops}
          headers: [{type: Exact, name: x-team, value: ops}]
        - path: {type: PathPrefix, value: /ops}
          headers: [{type: RegularExpression, name: x-team, value: sre-.*}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches:
        - {path: {type: PathPrefix, value: /files}}
        - {path: {type: PathPrefix, value: /ops}}
        - {path: {type: RegularExpression, value: "/users/[^/]+/keys"}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
