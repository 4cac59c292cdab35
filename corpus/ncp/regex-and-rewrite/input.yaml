apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: catalogue
  namespace: library
  annotations:
    kubernetes.io/ingress.class: nsx
    ncp/use-regex: "True"
    ingress.kubernetes.io/rewrite-target: /$1
spec:
  rules:
    - host: library.example.com
      http:
        paths:
          - path: /books/(.*)
            pathType: ImplementationSpecific
            backend:
              service:
                name: books
                port:
                  number: 80
          - path: /films/(.*)
            pathType: ImplementationSpecific
            backend:
              service:
                name: films
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: pages
  namespace: library
  annotations:
    kubernetes.io/ingress.class: nsx
    ncp/use-regex: "true"
spec:
  rules:
    - host: library.example.com
      http:
        paths:
          - path: /(opening-hours|contact)
            pathType: ImplementationSpecific
            backend:
              service:
                name: pages
                port:
                  number: 80
          - path: /covers/[0-9]+\.jpg
            pathType: ImplementationSpecific
            backend:
              service:
                name: books
                port:
                  number: 80
          - path: /.*
            pathType: ImplementationSpecific
            backend:
              service:
                name: pages
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: status
  namespace: library
  annotations:
    kubernetes.io/ingress.class: nsx
    ingress.kubernetes.io/rewrite-target: /healthz
spec:
  rules:
    - host: library.example.com
      http:
        paths:
          - path: /status
            pathType: Exact
            backend:
              service:
                name: books
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: books
  namespace: library
spec:
  selector:
    app: books
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: films
  namespace: library
spec:
  selector:
    app: films
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: pages
  namespace: library
spec:
  selector:
    app: pages
  ports:
    - name: http
      port: 80
      targetPort: 8080
