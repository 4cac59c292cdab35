# An internal Ingress that takes HTTPS only, with a Secret and a pre-shared certificate.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: reports
  namespace: finance
  annotations:
    kubernetes.io/ingress.class: gce-internal
    kubernetes.io/ingress.regional-static-ip-name: reports-address
    kubernetes.io/ingress.allow-http: "false"
    ingress.gcp.kubernetes.io/pre-shared-cert: corp-wildcard
spec:
  tls:
    - {hosts: [reports.corp.example.com], secretName: reports-tls}
  defaultBackend: {service: {name: portal, port: {number: 80}}}
  rules:
    - host: reports.corp.example.com
      http:
        paths:
          - {path: /monthly, pathType: Prefix, backend: {service: {name: reports, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: portal
  namespace: finance
spec:
  selector: {app: portal}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: reports
  namespace: finance
spec:
  selector: {app: reports}
  ports:
    - {name: http, port: 80, targetPort: 8080}
