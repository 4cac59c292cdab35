# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: catalogue
  namespace: library
  annotations:
    ingress.kubernetes.io/rewrite-target: /$1
    kubernetes.io/ingress.class: nsx
    ncp/use-regex: "true"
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
          - path: /.*
            pathType: ImplementationSpecific
            backend:
              service:
                name: pages
                port:
                  number: 80
          - path: /contact
            pathType: Exact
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
          - path: /opening-hours
            pathType: Exact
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
    ingress.kubernetes.io/rewrite-target: /healthz
    kubernetes.io/ingress.class: nsx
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
