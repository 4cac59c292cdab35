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
    - name: https
      protocol: HTTPS
      port: 443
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
  name: open
  namespace: shop
spec:
  targetReference:
    name: open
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
  name: optional
  namespace: shop
spec:
  targetReference:
    name: optional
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
      sectionName: https
  hostnames:
    - a.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /a
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-rule
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /optional
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: web-rule-2
      backendRefs:
        - group: ''
          kind: Service
          name: optional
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
  listenerConfigurations:
    - protocolPort: HTTPS:443
      defaultCertificate: arn:aws:acm:eu-west-1:111122223333:certificate/shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web-http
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
            value: /a
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /optional
      backendRefs:
        - group: ''
          kind: Service
          name: optional
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web-open
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: web
      sectionName: http
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: web
      sectionName: https
  hostnames:
    - a.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /open
      backendRefs:
        - group: ''
          kind: Service
          name: open
          port: 80
          weight: 1
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-rule
  namespace: shop
spec:
  actions:
    - type: authenticate-oidc
      authenticateOIDCConfig:
        issuer: https://id.example.com
        authorizationEndpoint: https://id.example.com/a
        tokenEndpoint: https://id.example.com/t
        userInfoEndpoint: https://id.example.com/u
        secret:
          name: client
        onUnauthenticatedRequest: authenticate
        scope: openid
        sessionCookieName: AWSELBAuthSessionCookie
        sessionTimeout: 604800
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: web-rule-2
  namespace: shop
spec:
  actions:
    - type: authenticate-oidc
      authenticateOIDCConfig:
        issuer: https://id.example.com
        authorizationEndpoint: https://id.example.com/a
        tokenEndpoint: https://id.example.com/t
        userInfoEndpoint: https://id.example.com/u
        secret:
          name: client
        onUnauthenticatedRequest: allow
        scope: openid
        sessionCookieName: AWSELBAuthSessionCookie
        sessionTimeout: 604800
---
apiVersion: v1
kind: Service
metadata:
  name: open
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/auth-type: none
spec:
  type: NodePort
  selector:
    app: open
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: optional
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/auth-on-unauthenticated-request: allow
spec:
  type: NodePort
  selector:
    app: optional
  ports:
    - name: http
      port: 80
      targetPort: 8080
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
