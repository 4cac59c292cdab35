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
  hostnames: [a.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /app//}}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: Exact, value: /v1}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /appv1}}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: PathPrefix, value: /api}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}
      backendRefs: [{group: "", kind: Service, name: api, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches:
        - {path: {type: PathPrefix, value: /g}}
        - {path: {type: RegularExpression, value: "/g[^/].*"}}
    - matches: [{path: {type: RegularExpression, value: "/r/[a-z]+"}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /fixed}}
      backendRefs: [{group: "", kind: Service, name: api, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: PathPrefix, value: /v1}}]
      filters:
        - type: URLRewrite
          urlRewrite:
            hostname: api.internal
            path: {type: ReplacePrefixMatch, replacePrefixMatch: /one}
      backendRefs: [{group: "", kind: Service, name: api, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: Exact, value: /x}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /y}}
      backendRefs: [{group: "", kind: Service, name: api, port: 80, weight: 1}]
      timeouts: {request: 0s}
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
