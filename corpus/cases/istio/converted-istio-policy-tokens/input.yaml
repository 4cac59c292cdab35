apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared-jwt-33dbbc43, namespace: gateway-system}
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
apiVersion: security.istio.io/v1
kind: RequestAuthentication
metadata: {name: shared-jwt-33dbbc43, namespace: gateway-system}
spec:
  targetRefs:
    - {group: gateway.networking.k8s.io, kind: Gateway, name: shared-jwt-33dbbc43}
  jwtRules:
    - issuer: https://id.example.com
      jwks: '{"keys":[{"e":"AQAB","kty":"RSA","n":"sample"}]}'
      forwardOriginalToken: true
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: shared-jwt-33dbbc43-shop-web, namespace: gateway-system}
spec:
  targetRefs:
    - {group: gateway.networking.k8s.io, kind: Gateway, name: shared-jwt-33dbbc43}
  action: DENY
  rules:
    - to:
        - operation: {hosts: [a.example.com, a.example.com:*], notPaths: [/health], ports: ["80"]}
      when: [{key: "request.auth.claims[iss]", notValues: [https://id.example.com]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared-jwt-33dbbc43
      namespace: gateway-system
      sectionName: http
  hostnames: [a.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
    - matches: [{path: {type: Exact, value: /health}}]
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
      name: shared-jwt-33dbbc43
      namespace: gateway-system
      sectionName: http
  hostnames: [b.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
      timeouts: {request: 0s}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
