# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: vmware.com/v1alpha1
kind: LoadBalancer
metadata:
  name: partners
  namespace: partners
spec:
  httpConfig:
    virtualIP: 198.51.100.40
    port: 80
    tls:
      port: 443
      secretName: partners-tls
      secretNamespace: partners
    xForwardedFor: INSERT
    affinity:
      type: cookie
      timeout: 3600
  size: MEDIUM
  virtualNetwork: partner-segment
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: portal
  namespace: partners
  annotations:
    kubernetes.io/ingress.class: nsx
    nsx/loadbalancer: partners
spec:
  tls:
    - hosts:
        - "*.partners.example.com"
  rules:
    - host: "*.partners.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: portal
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sign-up
  namespace: partners
  annotations:
    kubernetes.io/ingress.class: nsx
spec:
  rules:
    - host: join.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: sign-up
                port:
                  number: 80
