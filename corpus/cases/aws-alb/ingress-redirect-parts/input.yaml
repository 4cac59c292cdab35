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
    alb.ingress.kubernetes.io/actions.a: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_301","protocol":"HTTPS"}}'
    alb.ingress.kubernetes.io/actions.b: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_302","host":"b.example.com","query":""}}'
    alb.ingress.kubernetes.io/actions.c: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_301","path":"/new/#{path}"}}'
    alb.ingress.kubernetes.io/actions.d: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_301","host":"www.#{host}","path":"/"}}'
    alb.ingress.kubernetes.io/actions.e: '{"type":"redirect","redirectConfig":{"statusCode":"HTTP_301","path":"/#{path}/index.html"}}'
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
                name: a
                port:
                  name: use-annotation
          - path: /b
            pathType: Prefix
            backend:
              service:
                name: b
                port:
                  name: use-annotation
          - path: /c
            pathType: Prefix
            backend:
              service:
                name: c
                port:
                  name: use-annotation
          - path: /d
            pathType: Prefix
            backend:
              service:
                name: d
                port:
                  name: use-annotation
          - path: /e
            pathType: Prefix
            backend:
              service:
                name: e
                port:
                  name: use-annotation
