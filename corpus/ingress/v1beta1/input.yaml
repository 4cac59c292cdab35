apiVersion: extensions/v1beta1
kind: Ingress
metadata:
  name: wiki
  namespace: wiki
  annotations:
    kubernetes.io/ingress.class: haproxy
spec:
  backend:
    serviceName: wiki
    servicePort: 80
  rules:
    - host: wiki.example.com
      http:
        paths:
          - backend:
              serviceName: wiki
              servicePort: http
          - path: /attachments
            backend:
              serviceName: files
              servicePort: 80
---
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata:
  name: search
  namespace: wiki
spec:
  ingressClassName: haproxy
  rules:
    - host: wiki.example.com
      http:
        paths:
          - path: /search
            pathType: Prefix
            backend:
              serviceName: search
              servicePort: 80
---
apiVersion: v1
kind: Service
metadata:
  name: wiki
  namespace: wiki
spec:
  selector:
    app: wiki
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: files
  namespace: wiki
spec:
  selector:
    app: files
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: search
  namespace: wiki
spec:
  selector:
    app: search
  ports:
    - name: http
      port: 80
      targetPort: 8080
