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
    - name: http-a
      port: 80
      protocol: HTTP
      hostname: a.example.com
    - name: http-wild
      port: 80
      protocol: HTTP
      hostname: '*.example.com'
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: any
  namespace: shop
spec:
  parentRefs:
    - name: edge
      sectionName: http
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - name: one
          port: 80
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: own
  namespace: shop
spec:
  parentRefs:
    - name: edge
      sectionName: http-a
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /a
      backendRefs:
        - name: two
          port: 80
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wild
  namespace: shop
spec:
  parentRefs:
    - name: edge
      sectionName: http-wild
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /a/b
      backendRefs:
        - name: three
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /w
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
