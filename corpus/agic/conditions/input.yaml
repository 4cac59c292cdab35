# One site under two names. A rewrite rule set serves the old documentation's paths, and hides the preview from crawlers.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: docs
  namespace: docs
  annotations:
    appgw.ingress.kubernetes.io/hostname-extension: preview.example.com
    appgw.ingress.kubernetes.io/rewrite-rule-set-custom-resource: docs
spec:
  ingressClassName: azure-application-gateway
  tls:
    - secretName: docs-tls
  rules:
    - host: docs.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: docs, port: { number: 80 } } }
---
apiVersion: appgw.ingress.azure.io/v1beta1
kind: AzureApplicationGatewayRewrite
metadata:
  name: docs
  namespace: docs
spec:
  rewriteRules:
    - name: old-paths
      ruleSequence: 100
      conditions:
        - { variable: var_uri_path, pattern: ^/v1/(.*) }
      actions:
        urlConfiguration:
          modifiedPath: /archive/{var_uri_path_1}
    - name: no-index
      ruleSequence: 200
      conditions:
        - { variable: http_req_Host, pattern: ^preview }
      actions:
        responseHeaderConfigurations:
          - { actionType: set, headerName: X-Robots-Tag, headerValue: noindex }
---
apiVersion: v1
kind: Service
metadata: { name: docs, namespace: docs }
spec:
  selector: { app: docs }
  ports: [{ port: 80, targetPort: 8080 }]
