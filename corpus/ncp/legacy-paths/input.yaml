apiVersion: extensions/v1beta1
kind: Ingress
metadata:
  name: arcade
  namespace: arcade
  annotations:
    kubernetes.io/ingress.class: nsx
spec:
  rules:
    - host: arcade.example.com
      http:
        paths:
          - path: /scores/*
            backend:
              serviceName: scores
              servicePort: 80
          - path: /*
            backend:
              serviceName: game
              servicePort: 80
---
apiVersion: v1
kind: Service
metadata:
  name: scores
  namespace: arcade
spec:
  selector:
    app: scores
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: game
  namespace: arcade
spec:
  selector:
    app: game
  ports:
    - name: http
      port: 80
      targetPort: 8080
