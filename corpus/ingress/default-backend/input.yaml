apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: edge
  annotations:
    ingressclass.kubernetes.io/is-default-class: "true"
spec:
  controller: example.com/edge-controller
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fallback
  namespace: platform
spec:
  tls:
    - hosts:
        - status.example.com
      secretName: status-tls
  defaultBackend:
    service:
      name: sorry
      port:
        number: 80
  rules:
    - host: status.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: status
                port:
                  number: 80
    - http:
        paths:
          - path: /ping
            pathType: Exact
            backend:
              service:
                name: status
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
  name: status
  namespace: platform
spec:
  selector:
    app: status
  ports:
    - name: http
      port: 80
      targetPort: 8080
