apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: alb
spec:
  controllerName: gateway.k8s.aws/alb
---
apiVersion: gateway.k8s.aws/v1
kind: LoadBalancerConfiguration
metadata:
  name: edge
  namespace: shop
spec:
  defaultTargetGroupConfiguration:
    name: all
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: shop
spec:
  gatewayClassName: alb
  infrastructure:
    parametersRef:
      group: gateway.k8s.aws
      kind: LoadBalancerConfiguration
      name: edge
  listeners:
    - name: http
      port: 80
      protocol: HTTP
---
apiVersion: gateway.k8s.aws/v1
kind: TargetGroupConfiguration
metadata:
  name: all
  namespace: shop
spec:
  defaultConfiguration:
    protocol: HTTPS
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
    protocol: HTTP
  routeConfigurations:
    - routeIdentifier:
        kind: HTTPRoute
        namespace: shop
        name: b
      targetGroupProps:
        protocol: HTTPS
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
    targetType: ip
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: a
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
            value: /1
      backendRefs:
        - name: one
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /2
      backendRefs:
        - name: two
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /3
      backendRefs:
        - name: three
          port: 80
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: b
  namespace: shop
spec:
  parentRefs:
    - name: edge
  hostnames:
    - b.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - name: two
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
