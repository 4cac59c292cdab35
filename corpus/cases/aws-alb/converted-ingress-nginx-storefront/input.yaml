apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: aws-alb
spec:
  controllerName: gateway.k8s.aws/alb
---
apiVersion: v1
kind: Namespace
metadata:
  name: gateway-system
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: shared
  namespace: gateway-system
spec:
  gatewayClassName: aws-alb
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: shared
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - shop
    - name: https-shop-example-com
      protocol: HTTPS
      port: 443
      hostname: shop.example.com
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - shop
    - name: https-store-example-com
      protocol: HTTPS
      port: 443
      hostname: store.example.com
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - shop
    - name: https-www-shop-example-com
      protocol: HTTPS
      port: 443
      hostname: www.shop.example.com
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - shop
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: shared
  namespace: gateway-system
spec:
  scheme: internet-facing
  loadBalancerAttributes:
    - key: idle_timeout.timeout_seconds
      value: '120'
  listenerConfigurations:
    - protocolPort: HTTPS:443
      defaultCertificate: arn:aws:acm:eu-west-1:111122223333:certificate/shop
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: cart
  namespace: shop
spec:
  targetReference:
    name: cart
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: 200-499
    targetGroupAttributes:
      - key: stickiness.enabled
        value: 'true'
      - key: stickiness.lb_cookie.duration_seconds
        value: '3600'
      - key: stickiness.type
        value: lb_cookie
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: docs
  namespace: shop
spec:
  targetReference:
    name: docs
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: 200-499
    targetGroupAttributes:
      - key: stickiness.enabled
        value: 'true'
      - key: stickiness.lb_cookie.duration_seconds
        value: '3600'
      - key: stickiness.type
        value: lb_cookie
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: web
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /cart
      backendRefs:
        - group: ''
          kind: Service
          name: cart
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /docs
      backendRefs:
        - group: ''
          kind: Service
          name: docs
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /healthz
      backendRefs:
        - group: ''
          kind: Service
          name: cart
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: Exact
            value: /docs
      filters:
        - type: RequestRedirect
          requestRedirect:
            path:
              type: ReplaceFullPath
              replaceFullPath: /docs/
            statusCode: 301
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect-2
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - shop.example.com
    - store.example.com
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
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-store-example-com
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-store-example-com
  hostnames:
    - store.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: web
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /cart
      backendRefs:
        - group: ''
          kind: Service
          name: cart
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /docs
      backendRefs:
        - group: ''
          kind: Service
          name: docs
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /healthz
      backendRefs:
        - group: ''
          kind: Service
          name: cart
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-store-example-com-redirect
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-store-example-com
  hostnames:
    - store.example.com
  rules:
    - matches:
        - path:
            type: Exact
            value: /docs
      filters:
        - type: RequestRedirect
          requestRedirect:
            path:
              type: ReplaceFullPath
              replaceFullPath: /docs/
            statusCode: 301
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-www-shop-example-com-redirect
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-www-shop-example-com
  hostnames:
    - www.shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: shop.example.com
            statusCode: 301
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-www-shop-example-com-redirect-2
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - www.shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: shop.example.com
            statusCode: 301
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: web
  namespace: shop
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
    targetGroupAttributes:
      - key: stickiness.enabled
        value: 'true'
      - key: stickiness.lb_cookie.duration_seconds
        value: '3600'
      - key: stickiness.type
        value: lb_cookie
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
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  selector:
    app: cart
  ports:
    - port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: docs
  namespace: shop
spec:
  selector:
    app: docs
  ports:
    - port: 80
      targetPort: 8080
