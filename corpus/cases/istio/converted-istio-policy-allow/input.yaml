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
    - name: http
      protocol: HTTP
      port: 80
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
metadata: {name: shared-shop-web, namespace: gateway-system}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: shared}]
  action: DENY
  rules:
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            paths: [/public]
            methods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            paths: [/public]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            paths: [/public, /public/*]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            paths: [/health]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            notPaths: [/public, /public/*, /health]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [198.51.100.0/24, 203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [a.example.com, a.example.com:*]
            paths: [/health]
            notPaths: [/public, /public/*]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            paths: [/public]
            methods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            paths: [/public]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            paths: [/public, /public/*]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            paths: [/health]
            notMethods: [GET]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            notPaths: [/public, /public/*, /health]
            ports: ["80"]
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation:
            hosts: [b.example.com, b.example.com:*]
            paths: [/health]
            notPaths: [/public, /public/*]
            notMethods: [GET]
            ports: ["80"]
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
    - matches:
        - {path: {type: PathPrefix, value: /}}
        - {path: {type: Exact, value: /health}}
        - {path: {type: Exact, value: /public}, method: GET}
        - {path: {type: Exact, value: /public}}
        - {path: {type: PathPrefix, value: /public}}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches:
        - {path: {type: Exact, value: /health}, method: GET}
        - {path: {type: PathPrefix, value: /public}, method: GET}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web-b-example-com, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [b.example.com]
  rules:
    - matches:
        - {path: {type: PathPrefix, value: /}}
        - {path: {type: Exact, value: /health}}
        - {path: {type: Exact, value: /public}, method: GET}
        - {path: {type: Exact, value: /public}}
        - {path: {type: PathPrefix, value: /public}}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches:
        - {path: {type: Exact, value: /health}, method: GET}
        - {path: {type: PathPrefix, value: /public}, method: GET}
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
