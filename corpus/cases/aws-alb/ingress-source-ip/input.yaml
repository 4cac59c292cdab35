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
    alb.ingress.kubernetes.io/conditions.a: '[{"field":"source-ip","sourceIpConfig":{"values":["198.51.100.0/25"]}}]'
    alb.ingress.kubernetes.io/conditions.b: '[{"field":"source-ip","sourceIpConfig":{"values":["203.0.113.0/24"]}}]'
    alb.ingress.kubernetes.io/conditions.block: '[{"field":"source-ip","sourceIpConfig":{"values":["198.51.100.0/24"]}}]'
    alb.ingress.kubernetes.io/actions.block: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"403"}}'
    alb.ingress.kubernetes.io/actions.no: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"403"}}'
    alb.ingress.kubernetes.io/actions.a: '{"type":"forward","forwardConfig":{"targetGroups":[{"serviceName":"one","servicePort":80}]}}'
    alb.ingress.kubernetes.io/actions.b: '{"type":"forward","forwardConfig":{"targetGroups":[{"serviceName":"one","servicePort":80}]}}'
    alb.ingress.kubernetes.io/conditions.three: '[{"field":"source-ip","sourceIpConfig":{"values":["203.0.113.0/24"]}}]'
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /admin*
            pathType: ImplementationSpecific
            backend:
              service:
                name: a
                port:
                  name: use-annotation
          - path: /admin*
            pathType: ImplementationSpecific
            backend:
              service:
                name: b
                port:
                  name: use-annotation
          - path: /admin*
            pathType: ImplementationSpecific
            backend:
              service:
                name: 'no'
                port:
                  name: use-annotation
          - path: /shop/pay
            pathType: ImplementationSpecific
            backend:
              service:
                name: block
                port:
                  name: use-annotation
          - path: /shop/*
            pathType: ImplementationSpecific
            backend:
              service:
                name: two
                port:
                  number: 80
          - path: /ops
            pathType: ImplementationSpecific
            backend:
              service:
                name: three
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
