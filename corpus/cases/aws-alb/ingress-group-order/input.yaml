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
  name: b
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/group.name: g
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /x
            pathType: Prefix
            backend:
              service:
                name: one
                port:
                  number: 80
          - path: /z
            pathType: Prefix
            backend:
              service:
                name: one
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: a
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/group.name: g
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /x/y
            pathType: Prefix
            backend:
              service:
                name: two
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: c
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/group.name: g
    alb.ingress.kubernetes.io/group.order: '-5'
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /z/1
            pathType: Prefix
            backend:
              service:
                name: three
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: d
  namespace: shop
  annotations:
    alb.ingress.kubernetes.io/group.name: g
    alb.ingress.kubernetes.io/group.order: '1'
spec:
  ingressClassName: alb
  rules:
    - host: a.example.com
      http:
        paths:
          - path: /z/2
            pathType: Prefix
            backend:
              service:
                name: four
                port:
                  number: 80
          - path: /
            pathType: Prefix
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
