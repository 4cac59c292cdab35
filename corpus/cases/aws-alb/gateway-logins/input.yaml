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
      port: 80
      protocol: HTTP
    - name: https
      port: 443
      protocol: HTTPS
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: token
  namespace: shop
spec:
  actions:
    - type: jwt-validation
      jwtValidationConfig:
        issuer: https://id.example.com
        jwksEndpoint: https://id.example.com/keys
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: login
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
---
apiVersion: gateway.k8s.aws/v1
kind: ListenerRuleConfiguration
metadata:
  name: pool
  namespace: shop
spec:
  actions:
    - type: authenticate-cognito
      authenticateCognitoConfig:
        userPoolArn: arn:aws:cognito-idp:eu-west-1:111122223333:userpool/p
        userPoolClientId: c
        userPoolDomain: d
        onUnauthenticatedRequest: allow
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
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: token
      backendRefs:
        - name: one
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /b
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: login
      backendRefs:
        - name: two
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /c
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.k8s.aws
            kind: ListenerRuleConfiguration
            name: pool
      backendRefs:
        - name: three
          port: 80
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
