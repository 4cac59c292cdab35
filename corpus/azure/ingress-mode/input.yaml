# Ingress mode: one Ingress serves HTTPS, and a second on the same frontend redirects HTTP.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: manual
  namespace: docs
  annotations:
    alb.networking.azure.io/alb-id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/edge/providers/Microsoft.ServiceNetworking/trafficControllers/edge
    alb.networking.azure.io/alb-frontend: docs
    alb.networking.azure.io/alb-ingress-extension: manual
spec:
  ingressClassName: azure-alb-external
  tls:
    - hosts: [docs.example.com]
      secretName: docs-tls
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /manual
            pathType: Prefix
            backend:
              service:
                name: manual
                port:
                  number: 443
---
apiVersion: alb.networking.azure.io/v1
kind: IngressExtension
metadata:
  name: manual
  namespace: docs
spec:
  rules:
    - host: docs.example.com
      additionalHostnames: [help.example.com]
      rewrites:
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /latest
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Site
                value: docs
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            remove: [X-Powered-By]
  backendSettings:
    - service: manual
      ports:
        - port: 443
          protocol: HTTPS
      trustedRootCertificate: internal-ca
      timeouts:
        requestTimeout: 45s
      sessionAffinity:
        affinityType: managed-cookie
      loadBalancingPolicySpec:
        targetRefs:
          - targetRef:
              group: ""
              kind: Service
              name: manual
        loadBalancing:
          strategy: round-robin
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: to-https
  namespace: docs
  annotations:
    alb.networking.azure.io/alb-id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/edge/providers/Microsoft.ServiceNetworking/trafficControllers/edge
    alb.networking.azure.io/alb-frontend: docs
    alb.networking.azure.io/alb-ingress-extension: to-https
spec:
  ingressClassName: azure-alb-external
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: manual
                port:
                  number: 443
---
apiVersion: alb.networking.azure.io/v1
kind: IngressExtension
metadata:
  name: to-https
  namespace: docs
spec:
  rules:
    - host: docs.example.com
      requestRedirect:
        scheme: https
        statusCode: 301
---
apiVersion: v1
kind: Service
metadata:
  name: manual
  namespace: docs
spec:
  selector:
    app: manual
  ports:
    - name: https
      port: 443
      targetPort: 8443
