apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: nsx-lb
  annotations:
    ingressclass.kubernetes.io/is-default-class: "true"
spec:
  controller: k8s.io/nsx
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fallback
  namespace: platform
  creationTimestamp: "2024-01-08T09:00:00Z"
spec:
  defaultBackend:
    service:
      name: sorry
      port:
        number: 80
  rules:
    - http:
        paths:
          - path: /ping
            pathType: Exact
            backend:
              service:
                name: ping
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: docs
  namespace: platform
  creationTimestamp: "2024-02-12T09:00:00Z"
spec:
  rules:
    - host: docs.example.com
      http:
        paths:
          - pathType: ImplementationSpecific
            backend:
              service:
                name: docs
                port:
                  number: 80
---
# Inactive: an older Ingress holds the default backend.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: old-docs
  namespace: platform
  creationTimestamp: "2024-05-20T09:00:00Z"
spec:
  defaultBackend:
    service:
      name: docs
      port:
        number: 80
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /v1
            pathType: Prefix
            backend:
              service:
                name: docs
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: sorry
  namespace: platform
spec:
  selector:
    app: sorry
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: ping
  namespace: platform
spec:
  selector:
    app: ping
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: docs
  namespace: platform
spec:
  selector:
    app: docs
  ports:
    - name: http
      port: 80
      targetPort: 8080
