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
  name: four
  namespace: shop
spec:
  targetReference:
    name: four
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
            value: /
          method: PUT
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /
          method: POST
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /
          method: PUT
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: PathPrefix
            value: /
          method: POST
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: PathPrefix
            value: /
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: Exact
            value: /four
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: Exact
            value: /four
          headers:
            - type: Exact
              name: X-Tier
              value: gold
          queryParams:
            - type: Exact
              name: v
              value: '2'
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /four
          method: PUT
          headers:
            - type: Exact
              name: X-Tier
              value: gold
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: PUT
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: Exact
            value: /four
          method: POST
          headers:
            - type: Exact
              name: X-Tier
              value: gold
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: POST
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: Exact
            value: /four
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: Exact
            value: /four
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: PUT
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: PUT
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /four
          method: POST
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: POST
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: PathPrefix
            value: /other
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /other
          headers:
            - type: Exact
              name: X-Tier
              value: gold
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: PathPrefix
            value: /other
          method: PUT
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /other
          method: POST
          headers:
            - type: Exact
              name: X-Tier
              value: gold
        - path:
            type: PathPrefix
            value: /other
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: PathPrefix
            value: /other
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
          queryParams:
            - type: Exact
              name: v
              value: '2'
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /other
          method: PUT
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
        - path:
            type: PathPrefix
            value: /other
          method: POST
          headers:
            - type: RegularExpression
              name: X-Tier
              value: (?i)^plat.*$
      backendRefs:
        - group: ''
          kind: Service
          name: one
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /
          method: POST
        - path:
            type: PathPrefix
            value: /
          method: PUT
        - path:
            type: Exact
            value: /four
          method: POST
        - path:
            type: Exact
            value: /four
          method: POST
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          method: PUT
        - path:
            type: Exact
            value: /four
          method: PUT
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: PathPrefix
            value: /other
          method: POST
        - path:
            type: PathPrefix
            value: /other
          method: POST
          queryParams:
            - type: Exact
              name: v
              value: '2'
      backendRefs:
        - group: ''
          kind: Service
          name: two
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /other
          method: PUT
        - path:
            type: PathPrefix
            value: /other
          method: PUT
          queryParams:
            - type: Exact
              name: v
              value: '2'
      backendRefs:
        - group: ''
          kind: Service
          name: two
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: Exact
            value: /four
          queryParams:
            - type: Exact
              name: v
              value: '2'
        - path:
            type: PathPrefix
            value: /other
          queryParams:
            - type: Exact
              name: v
              value: '2'
      backendRefs:
        - group: ''
          kind: Service
          name: three
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /four
        - path:
            type: PathPrefix
            value: /other
      backendRefs:
        - group: ''
          kind: Service
          name: four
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
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web-b-example-com
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: web
      sectionName: http
  hostnames:
    - b.example.com
  rules:
    - matches:
        - path:
            type: Exact
            value: /four
        - path:
            type: PathPrefix
            value: /other
      backendRefs:
        - group: ''
          kind: Service
          name: four
          port: 80
          weight: 1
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
---
apiVersion: v1
kind: Service
metadata:
  name: four
  namespace: shop
spec:
  type: NodePort
  selector:
    app: four
  ports:
    - name: http
      port: 80
      targetPort: 8080
