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
    alb.ingress.kubernetes.io/auth-type: oidc
    alb.ingress.kubernetes.io/auth-idp-oidc: '{"issuer":"https://id.example.com","authorizationEndpoint":"https://id.example.com/a","tokenEndpoint":"https://id.example.com/t","userInfoEndpoint":"https://id.example.com/u","secretName":"client"}'
spec:
  ingressClassName: alb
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
          - path: /open
            pathType: Prefix
            backend:
              service:
                name: open
                port:
                  number: 80
          - path: /optional
            pathType: Prefix
            backend:
              service:
                name: optional
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: open
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/auth-type: none
spec:
  type: NodePort
  selector:
    app: open
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: optional
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/auth-on-unauthenticated-request: allow
spec:
  type: NodePort
  selector:
    app: optional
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
