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
  name: internal
  namespace: finance
spec:
  gatewayClassName: aws-alb-internal
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: internal
  listeners:
    - name: https-archive-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: archive.corp.example.com
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-ledger-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: ledger.corp.example.com
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-rates-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: rates.corp.example.com
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: archive
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-archive-corp-example-com
  hostnames:
    - archive.corp.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: archive
          port: 80
          weight: 1
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: archive
  namespace: finance
spec:
  targetReference:
    name: archive
  defaultConfiguration:
    targetType: ip
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 15
      healthCheckTimeout: 5
      matcher:
        httpCode: '200'
    targetGroupAttributes:
      - key: stickiness.enabled
        value: 'true'
      - key: stickiness.lb_cookie.duration_seconds
        value: '86400'
      - key: stickiness.type
        value: lb_cookie
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: internal
  namespace: finance
spec:
  scheme: internal
  loadBalancerAttributes:
    - key: idle_timeout.timeout_seconds
      value: '300'
  listenerConfigurations:
    - protocolPort: HTTPS:443
      defaultCertificate: arn:aws:acm:eu-west-1:111122223333:certificate/shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ledger
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-ledger-corp-example-com
  hostnames:
    - ledger.corp.example.com
  rules:
    - matches:
        - path:
            type: RegularExpression
            value: ^/v[0-9]+/entries$
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: rates
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-rates-corp-example-com
  hostnames:
    - rates.corp.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: rates
          port: 9000
          weight: 1
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: rates
  namespace: finance
spec:
  targetReference:
    name: rates
  defaultConfiguration:
    targetType: ip
    protocolVersion: HTTP2
    healthCheckConfig:
      healthCheckProtocol: HTTP
      healthCheckPath: /
      healthCheckInterval: 6
      healthCheckTimeout: 5
      healthyThresholdCount: 2
      unhealthyThresholdCount: 2
      matcher:
        httpCode: 200-499
---
apiVersion: v1
kind: Service
metadata:
  name: ledger
  namespace: finance
spec:
  selector:
    app: ledger
  ports:
    - name: https
      port: 443
      targetPort: 8443
      appProtocol: HTTPS
---
apiVersion: v1
kind: Service
metadata:
  name: rates
  namespace: finance
spec:
  selector:
    app: rates
  ports:
    - name: grpc
      port: 9000
      targetPort: 9000
      appProtocol: kubernetes.io/h2c
---
apiVersion: v1
kind: Service
metadata:
  name: archive
  namespace: finance
spec:
  selector:
    app: archive
  ports:
    - name: http
      port: 80
      targetPort: 8080
