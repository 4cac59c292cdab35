apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: aws-alb
spec:
  controllerName: gateway.k8s.aws/alb
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: shop
  annotations:
    cert-manager.io/cluster-issuer: public-acme
spec:
  gatewayClassName: aws-alb
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: edge
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-shop-example-com
      protocol: HTTPS
      port: 443
      hostname: shop.example.com
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: api
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetReference:
    name: api
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: 200-499
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: edge
  namespace: shop
spec:
  scheme: internet-facing
  listenerConfigurations:
    - protocolPort: HTTPS:443
      defaultCertificate: arn:aws:acm:eu-west-1:111122223333:certificate/shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - name: preview
      matches:
        - path:
            type: PathPrefix
            value: /
          method: GET
          queryParams:
            - type: Exact
              name: preview
              value: '1'
        - path:
            type: PathPrefix
            value: /
          headers:
            - type: Exact
              name: X-Preview
              value: '1'
      backendRefs:
        - group: ''
          kind: Service
          name: web-next
          port: 80
          weight: 1
    - name: pages
      matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: web
          port: 80
          weight: 95
        - group: ''
          kind: Service
          name: web-next
          port: 80
          weight: 5
    - name: api
      matches:
        - path:
            type: PathPrefix
            value: /api
      filters:
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /v2
      backendRefs:
        - group: ''
          kind: Service
          name: api
          port: 80
          weight: 1
    - name: old-basket
      matches:
        - path:
            type: Exact
            value: /basket
      filters:
        - type: RequestRedirect
          requestRedirect:
            path:
              type: ReplaceFullPath
              replaceFullPath: /cart
            statusCode: 301
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: to-https
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: http
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 301
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: web
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetReference:
    name: web
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: 200-499
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: web-next
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetReference:
    name: web-next
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: 200-499
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  selector:
    app: web
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: web-next
  namespace: shop
spec:
  selector:
    app: web-next
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: shop
spec:
  selector:
    app: api
  ports:
    - name: http
      port: 80
      targetPort: 3000
