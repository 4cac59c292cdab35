# info health-check-unknown: Azure repeats the pods' readiness probe, or else needs GET / to succeed. The input does not show which holds for this Service.
#     input.yaml:22 Ingress docs/manual, spec.rules[0].http.paths[0].backend
# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: v1
kind: Namespace
metadata:
  name: gateway-system
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: shared-docs
  namespace: gateway-system
  annotations:
    alb.networking.azure.io/alb-id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/edge/providers/Microsoft.ServiceNetworking/trafficControllers/edge
spec:
  gatewayClassName: azure-alb-external
  addresses:
    - type: alb.networking.azure.io/alb-frontend
      value: docs
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - docs
    - name: https-docs-example-com
      protocol: HTTPS
      port: 443
      hostname: docs.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: docs-tls
            namespace: docs
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - docs
    - name: https-help-example-com
      protocol: HTTPS
      port: 443
      hostname: help.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: docs-tls
            namespace: docs
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - docs
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: docs-tls-from-gateway-system
  namespace: docs
spec:
  from:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: gateway-system
  to:
    - group: ""
      kind: Secret
      name: docs-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: manual
  namespace: docs
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared-docs
      namespace: gateway-system
      sectionName: https-docs-example-com
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared-docs
      namespace: gateway-system
      sectionName: https-help-example-com
  hostnames:
    - docs.example.com
    - help.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /manual
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Site
                value: docs
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            remove:
              - X-Powered-By
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /latest
      backendRefs:
        - group: ""
          kind: Service
          name: manual
          port: 443
          weight: 1
---
apiVersion: alb.networking.azure.io/v1
kind: BackendTLSPolicy
metadata:
  name: manual
  namespace: docs
spec:
  targetRef:
    group: ""
    kind: Service
    name: manual
  default:
    ports:
      - port: 443
    verify:
      caCertificateRef:
        group: ""
        kind: Secret
        name: internal-ca
---
apiVersion: alb.networking.azure.io/v1
kind: RoutePolicy
metadata:
  name: manual
  namespace: docs
spec:
  targetRef:
    group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: manual
  default:
    timeouts:
      routeTimeout: 45s
    sessionAffinity:
      affinityType: managed-cookie
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: to-https
  namespace: docs
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared-docs
      namespace: gateway-system
      sectionName: http
  hostnames:
    - docs.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 301
