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
  namespace: office
spec:
  gatewayClassName: aws-alb
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: edge
  listeners:
    - name: https-api-example-com
      protocol: HTTPS
      port: 443
      hostname: api.example.com
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-partners-example-com
      protocol: HTTPS
      port: 443
      hostname: partners.example.com
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-wiki-example-com
      protocol: HTTPS
      port: 443
      hostname: wiki.example.com
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: api
  namespace: office
  labels:
    exposure: public
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-api-example-com
  hostnames:
    - api.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: edge
  namespace: office
spec:
  scheme: internet-facing
  sourceRanges:
    - 10.20.0.0/18
    - 10.20.64.0/19
    - 10.20.96.0/23
    - 10.20.98.0/24
    - 10.20.100.0/22
    - 10.20.104.0/21
    - 10.20.112.0/20
    - 10.20.128.0/17
  listenerConfigurations:
    - protocolPort: HTTPS:443
      defaultCertificate: arn:aws:acm:eu-west-1:111122223333:certificate/shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: partners
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-partners-example-com
  hostnames:
    - partners.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: reports
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /reports
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wiki
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ''
          kind: Service
          name: wiki
          port: 80
          weight: 1
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: wiki
  namespace: office
spec:
  targetReference:
    name: wiki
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
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wiki-admin
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /admin
---
apiVersion: v1
kind: Service
metadata:
  name: wiki
  namespace: office
spec:
  selector:
    app: wiki
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: api
  namespace: office
spec:
  selector:
    app: api
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: login
  namespace: office
spec:
  selector:
    app: login
  ports:
    - name: http
      port: 80
      targetPort: 8080
