apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: alb
spec:
  controller: ingress.k8s.aws/alb
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/conditions.one: '[{"field":"http-header","httpHeaderConfig":{"httpHeaderName":"X-Tier","values":["gold","plat*"]}}]'
    alb.ingress.kubernetes.io/conditions.two: '[{"field":"http-request-method","httpRequestMethodConfig":{"values":["POST","PUT"]}}]'
    alb.ingress.kubernetes.io/conditions.three: '[{"field":"query-string","queryStringConfig":{"values":[{"key":"v","value":"2"}]}}]'
    alb.ingress.kubernetes.io/conditions.four: '[{"field":"host-header","hostHeaderConfig":{"values":["b.example.com"]}},{"field":"path-pattern","pathPatternConfig":{"values":["/other/*"]}}]'
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /*
            pathType: ImplementationSpecific
            backend:
              service:
                name: one
                port:
                  number: 80
          - path: /*
            pathType: ImplementationSpecific
            backend:
              service:
                name: two
                port:
                  number: 80
          - path: /*
            pathType: ImplementationSpecific
            backend:
              service:
                name: three
                port:
                  number: 80
          - path: /four
            pathType: ImplementationSpecific
            backend:
              service:
                name: four
                port:
                  number: 80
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
