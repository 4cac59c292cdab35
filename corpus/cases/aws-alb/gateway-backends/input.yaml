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
            value: /a
      backendRefs:
        - port: 80
          name: one
          weight: 3
        - port: 80
          name: two
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /b
      backendRefs:
        - name: one
          port: 80
        - name: absent
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /c
      backendRefs:
        - name: absent
          port: 80
    - matches:
        - path:
            type: PathPrefix
            value: /d
    - matches:
        - path:
            type: PathPrefix
            value: /e
      backendRefs:
        - port: 80
          name: one
          weight: 0
    - matches:
        - path:
            type: PathPrefix
            value: /f
      backendRefs:
        - port: 80
          name: far
          namespace: other
    - matches:
        - path:
            type: PathPrefix
            value: /g
      backendRefs:
        - port: 81
          name: one
---
apiVersion: v1
kind: Service
metadata:
  name: far
  namespace: other
spec:
  type: NodePort
  selector:
    app: far
  ports:
    - name: http
      port: 80
      targetPort: 8080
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
