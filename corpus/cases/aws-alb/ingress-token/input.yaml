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
    alb.ingress.kubernetes.io/listen-ports: '[{"HTTP":80},{"HTTPS":443}]'
    alb.ingress.kubernetes.io/certificate-arn: arn:aws:acm:eu-west-1:111122223333:certificate/shop
    alb.ingress.kubernetes.io/jwt-validation: '{"issuer":"https://id.example.com","jwksEndpoint":"https://id.example.com/keys"}'
    alb.ingress.kubernetes.io/actions.ok: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"200","messageBody":"fine"}}'
    alb.ingress.kubernetes.io/actions.go: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_301","host":"b.example.com"}}'
spec:
  ingressClassName: alb
  defaultBackend:
    service:
      name: two
      port:
        number: 80
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /a
            pathType: Prefix
            backend:
              service:
                name: one
                port:
                  number: 80
          - path: /ok
            pathType: Prefix
            backend:
              service:
                name: ok
                port:
                  name: use-annotation
          - path: /go
            pathType: Prefix
            backend:
              service:
                name: go
                port:
                  name: use-annotation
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
