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
    - name: http-alt
      port: 8080
      protocol: HTTP
      allowedRoutes:
        namespaces:
          from: All
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: far
  namespace: other
spec:
  parentRefs:
    - name: edge
      namespace: shop
  hostnames:
    - a.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - name: far
          port: 80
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
