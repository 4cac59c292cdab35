apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: aws-alb-internal
spec:
  controllerName: gateway.k8s.aws/alb
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: web
  namespace: shop
spec:
  gatewayClassName: aws-alb-internal
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: web
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: one
  namespace: shop
spec:
  targetReference:
    name: one
  defaultConfiguration:
    healthCheckConfig:
      healthyThresholdCount: 2
      unhealthyThresholdCount: 2
      matcher:
        httpCode: '200'
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: three
  namespace: shop
spec:
  targetReference:
    name: three
  defaultConfiguration:
    healthCheckConfig:
      healthyThresholdCount: 2
      unhealthyThresholdCount: 2
      matcher:
        httpCode: '200'
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: two
  namespace: shop
spec:
  targetReference:
    name: two
  defaultConfiguration:
    healthCheckConfig:
      healthyThresholdCount: 2
      unhealthyThresholdCount: 2
      matcher:
        httpCode: '200'
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: web
      sectionName: http
  hostnames:
    - a.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /admin
        - path:
            type: RegularExpression
            value: ^/admin[^/].*$
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-allow
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /admin
        - path:
            type: RegularExpression
            value: ^/admin[^/].*$
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-answer
    - matches:
        - path:
            type: Exact
            value: /ops
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-allow-2
      backendRefs:
        - group: ''
          kind: Service
          name: three
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /ops
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-answer
    - matches:
        - path:
            type: PathPrefix
            value: /shop
      backendRefs:
        - group: ''
          kind: Service
          name: two
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /shop/pay
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-block
    - matches:
        - path:
            type: Exact
            value: /shop/pay
      backendRefs:
        - group: ''
          kind: Service
          name: two
          port: 80
          weight: 1
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: web
  namespace: shop
spec:
  scheme: internal
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-allow
  namespace: shop
spec:
  conditions:
    - field: source-ip
      sourceIPConfig:
        values:
          - 198.51.100.0/25
          - 203.0.113.0/24
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-allow-2
  namespace: shop
spec:
  conditions:
    - field: source-ip
      sourceIPConfig:
        values:
          - 203.0.113.0/24
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-answer
  namespace: shop
spec:
  actions:
    - type: fixed-response
      fixedResponseConfig:
        statusCode: 403
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-block
  namespace: shop
spec:
  actions:
    - type: fixed-response
      fixedResponseConfig:
        statusCode: 403
  conditions:
    - field: source-ip
      sourceIPConfig:
        values:
          - 198.51.100.0/24
---
apiVersion: v1
kind: Service
metadata:
  name: one
  namespace: shop
spec:
  type: NodePort
  selector:
    app: one
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: two
  namespace: shop
spec:
  type: NodePort
  selector:
    app: two
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: three
  namespace: shop
spec:
  type: NodePort
  selector:
    app: three
  ports:
    - name: http
      port: 80
      targetPort: 8080
