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
    alb.ingress.kubernetes.io/actions.ok: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"200","messageBody":"fine"}}'
    alb.ingress.kubernetes.io/actions.no: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"403"}}'
    alb.ingress.kubernetes.io/actions.gone: '{"type":"fixed-response","fixedResponseConfig":{"statusCode":"410","messageBody":"gone"}}'
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /ok
            pathType: Exact
            backend:
              service:
                name: ok
                port:
                  name: use-annotation
          - path: /no
            pathType: Prefix
            backend:
              service:
                name: 'no'
                port:
                  name: use-annotation
          - path: /gone
            pathType: Prefix
            backend:
              service:
                name: gone
                port:
                  name: use-annotation
          - path: /lost
            pathType: Prefix
            backend:
              service:
                name: lost
                port:
                  name: use-annotation
          - path: /absent
            pathType: Prefix
            backend:
              service:
                name: absent
                port:
                  number: 80
          - path: /
            pathType: Prefix
            backend:
              service:
                name: one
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
