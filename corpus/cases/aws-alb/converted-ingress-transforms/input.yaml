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
            type: Exact
            value: /api
        - path:
            type: Exact
            value: /api/
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /api
      filters:
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /old
      filters:
        - type: URLRewrite
          urlRewrite:
            hostname: a.example.org
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /new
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
