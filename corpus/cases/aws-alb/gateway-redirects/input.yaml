apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: alb
spec:
  controllerName: gateway.k8s.aws/alb
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: shop
spec:
  gatewayClassName: alb
  listeners:
    - name: http
      port: 8080
      protocol: HTTP
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: bare
  namespace: shop
spec:
  actions:
    - type: redirect
      redirectConfig:
        query: ''
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  namespace: shop
spec:
  parentRefs:
    - name: edge
  hostnames:
    - a.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /a
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
    - matches:
        - path:
            type: PathPrefix
            value: /b
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: b.example.com
            statusCode: 301
    - matches:
        - path:
            type: PathPrefix
            value: /c
      filters:
        - type: RequestRedirect
          requestRedirect:
            path:
              type: ReplaceFullPath
              replaceFullPath: /new
    - matches:
        - path:
            type: PathPrefix
            value: /d
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: b.example.com
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /new
    - matches:
        - path:
            type: PathPrefix
            value: /e
      filters:
        - type: RequestRedirect
          requestRedirect:
            port: 81
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: bare
