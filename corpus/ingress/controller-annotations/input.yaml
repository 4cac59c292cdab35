apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: dashboard
  namespace: tools
  annotations:
    traefik.ingress.kubernetes.io/router.priority: "10"
spec:
  ingressClassName: traefik
  rules:
    - host: dashboard.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: dashboard
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: metrics
  namespace: tools
  annotations:
    traefik.ingress.kubernetes.io/router.middlewares: tools-staff-only@kubernetescrd
spec:
  ingressClassName: traefik
  rules:
    - host: metrics.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: metrics
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: dashboard
  namespace: tools
spec:
  selector:
    app: dashboard
  ports:
    - name: http
      port: 80
      targetPort: 8080
---
apiVersion: v1
kind: Service
metadata:
  name: metrics
  namespace: tools
spec:
  selector:
    app: metrics
  ports:
    - name: http
      port: 80
      targetPort: 8080
