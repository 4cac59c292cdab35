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
            value: /
          headers:
            - name: x-tier
              value: gold,tin
      backendRefs:
        - name: one
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          headers:
            - name: x-list
              value: a\,b
      backendRefs:
        - name: two
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          headers:
            - name: x-agent
              value: curl*
      backendRefs:
        - name: three
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          headers:
            - name: x-id
              type: RegularExpression
              value: ^[0-9]+$
      backendRefs:
        - name: four
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          queryParams:
            - name: v
              type: RegularExpression
              value: '[0-9]'
      backendRefs:
        - name: one
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          queryParams:
            - name: w
              value: a*
      backendRefs:
        - name: two
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /
          method: POST
      backendRefs:
        - name: four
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
