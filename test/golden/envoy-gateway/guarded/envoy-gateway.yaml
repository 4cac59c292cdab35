# info object-still-needed: The output does not replace this object, since routes outside the input may need it.
#     input.yaml:160 SecurityPolicy office/public-api: it selects its targets by label
# Verdict: equivalent: same behaviour on 3 hosts
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: office
spec:
  gatewayClassName: eg
  listeners:
    - name: https-api-example-com
      protocol: HTTPS
      port: 443
      hostname: api.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: api-tls
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-partners-example-com
      protocol: HTTPS
      port: 443
      hostname: partners.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: partners-tls
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-wiki-example-com
      protocol: HTTPS
      port: 443
      hostname: wiki.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: wiki-tls
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: api
  namespace: office
  labels:
    exposure: public
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-api-example-com
  hostnames:
    - api.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: CORS
          cors:
            allowOrigins:
              - https://app.example.com
            allowMethods:
              - GET
              - POST
            allowHeaders:
              - Authorization
            exposeHeaders:
              - ETag
            allowCredentials: true
            maxAge: 600
      backendRefs:
        - group: ""
          kind: Service
          name: api
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: api
  namespace: office
  labels:
    exposure: public
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: api
  loadBalancer:
    type: RoundRobin
  rateLimit:
    local:
      rules:
        - clientSelectors:
            - sourceCIDR:
                type: Distinct
                value: 0.0.0.0/0
          limit:
            requests: 600
            unit: Minute
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: api
  namespace: office
  labels:
    exposure: public
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: api
  cors:
    allowCredentials: true
    allowHeaders:
      - Authorization
    allowMethods:
      - GET
      - POST
    allowOrigins:
      - https://app.example.com
    exposeHeaders:
      - ETag
    maxAge: 600s
  jwt:
    providers:
      - audiences:
          - api
        issuer: https://login.example.com
        name: login
        remoteJWKS:
          uri: https://login.example.com/keys
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: edge
  namespace: office
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
  authorization:
    defaultAction: Deny
    rules:
      - action: Deny
        principal:
          clientCIDRs:
            - 10.20.99.0/24
      - action: Allow
        principal:
          clientCIDRs:
            - 10.20.0.0/16
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata:
  name: edge-https-partners-example-com
  namespace: office
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-partners-example-com
  tls:
    clientValidation:
      caCertificateRefs:
        - kind: ConfigMap
          name: partner-ca
    minVersion: "1.3"
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: partners
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-partners-example-com
  hostnames:
    - partners.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: api
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: partners
  namespace: office
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: partners
  authorization:
    rules:
      - action: Allow
        operation:
          methods:
            - GET
        principal:
          clientCIDRs:
            - 198.51.100.0/24
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: reports
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /reports
      backendRefs:
        - group: ""
          kind: Service
          name: wiki
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: reports
  namespace: office
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: reports
  extAuth:
    headersToExtAuth:
      - cookie
    http:
      backendRefs:
        - name: login
          port: 80
      headersToBackend:
        - X-User
      pathOverride: /check
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wiki
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: wiki
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: wiki-admin
  namespace: office
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-wiki-example-com
  hostnames:
    - wiki.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /admin
      backendRefs:
        - group: ""
          kind: Service
          name: wiki
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  name: wiki-admin
  namespace: office
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: wiki-admin
  mergeType: StrategicMerge
  basicAuth:
    users:
      group: ""
      kind: Secret
      name: wiki-admins
