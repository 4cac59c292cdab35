# Ingresses, from which OpenShift makes one Route for each host and path.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tickets
  namespace: support
  annotations:
    cert-manager.io/cluster-issuer: public
    haproxy.router.openshift.io/timeout: 45s
spec:
  ingressClassName: openshift-default
  tls:
    - hosts: [tickets.example.com]
      secretName: tickets-tls
  rules:
    - host: tickets.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: tickets, port: {number: 80}}
          - path: /files
            pathType: ImplementationSpecific
            backend:
              service: {name: files, port: {name: http}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: billing
  namespace: support
  annotations:
    route.openshift.io/termination: reencrypt
    route.openshift.io/destination-ca-certificate-secret: billing-ca
spec:
  rules:
    - host: billing.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: billing, port: {number: 443}}
---
apiVersion: v1
kind: Service
metadata: {name: tickets, namespace: support}
spec:
  selector: {app: tickets}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: files, namespace: support}
spec:
  selector: {app: files}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: billing, namespace: support}
spec:
  selector: {app: billing}
  ports:
    - {name: https, port: 443, targetPort: 8443}
