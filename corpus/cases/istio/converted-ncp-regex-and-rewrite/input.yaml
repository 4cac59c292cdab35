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
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [library]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: catalogue, namespace: library}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [library.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /books}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}
      backendRefs: [{group: "", kind: Service, name: books, port: 80, weight: 1}]
    - matches: [{path: {type: PathPrefix, value: /films}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}
      backendRefs: [{group: "", kind: Service, name: films, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: pages, namespace: library}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [library.example.com]
  rules:
    - matches:
        - {path: {type: RegularExpression, value: /.*}}
        - {path: {type: Exact, value: /books}}
        - {path: {type: Exact, value: /films}}
      backendRefs: [{group: "", kind: Service, name: pages, port: 80, weight: 1}]
    - matches:
        - {path: {type: Exact, value: /contact}}
        - {path: {type: Exact, value: /opening-hours}}
      backendRefs: [{group: "", kind: Service, name: pages, port: 80, weight: 1}]
    - matches: [{path: {type: RegularExpression, value: "/covers/[0-9]+\\.jpg"}}]
      backendRefs: [{group: "", kind: Service, name: books, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: status, namespace: library}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [library.example.com]
  rules:
    - matches: [{path: {type: Exact, value: /status}}]
      filters:
        - type: URLRewrite
          urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /healthz}}
      backendRefs: [{group: "", kind: Service, name: books, port: 80, weight: 1}]
---
apiVersion: v1
kind: Service
metadata: {name: books, namespace: library}
spec: {selector: {app: books}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: films, namespace: library}
spec: {selector: {app: films}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: pages, namespace: library}
spec: {selector: {app: pages}, ports: [{name: http, port: 80, targetPort: 8080}]}
