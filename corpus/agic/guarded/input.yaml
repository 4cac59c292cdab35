# A WAF policy, client certificates, TLS to the pods, and the private frontend.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: portal
  namespace: bank
  annotations:
    kubernetes.io/ingress.class: azure/application-gateway
    appgw.ingress.kubernetes.io/appgw-ssl-certificate: wildcard
    appgw.ingress.kubernetes.io/hostname-extension: www.bank.example.com
    appgw.ingress.kubernetes.io/waf-policy-for-path: /subscriptions/0000/resourceGroups/edge/providers/Microsoft.Network/applicationGatewayWebApplicationFirewallPolicies/portal
spec:
  rules:
    - host: portal.bank.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: portal, port: { number: 80 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: partners
  namespace: bank
  annotations:
    kubernetes.io/ingress.class: azure/application-gateway
    appgw.ingress.kubernetes.io/appgw-ssl-certificate: wildcard
    appgw.ingress.kubernetes.io/appgw-ssl-profile: partners
    appgw.ingress.kubernetes.io/backend-protocol: https
    appgw.ingress.kubernetes.io/backend-hostname: payments.bank.svc
    appgw.ingress.kubernetes.io/appgw-trusted-root-certificate: bank-root
spec:
  rules:
    - host: partners.bank.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: payments, port: { number: 443 } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ledger
  namespace: bank
  annotations:
    kubernetes.io/ingress.class: azure/application-gateway
    appgw.ingress.kubernetes.io/use-private-ip: "true"
spec:
  rules:
    - host: ledger.bank.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: ledger, port: { number: 80 } } }
---
apiVersion: v1
kind: Service
metadata: { name: portal, namespace: bank }
spec:
  selector: { app: portal }
  ports: [{ port: 80, targetPort: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: payments, namespace: bank }
spec:
  selector: { app: payments }
  ports: [{ port: 443, targetPort: 8443 }]
---
apiVersion: v1
kind: Service
metadata: { name: ledger, namespace: bank }
spec:
  selector: { app: ledger }
  ports: [{ port: 80, targetPort: 8080 }]
