# Verdict: equivalent: same behaviour on 3 hosts
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: platform
  namespace: infra
spec:
  gatewayClassName: example
  listeners:
    - name: https-ledger-example-com
      protocol: HTTPS
      port: 443
      hostname: ledger.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: ledger-tls
            namespace: bank
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - bank
    - name: https-wildcard-apps-example-com
      protocol: HTTPS
      port: 443
      hostname: "*.apps.example.com"
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: apps-tls
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - markets
    - name: tls-vault-example-com
      protocol: TLS
      port: 443
      hostname: vault.example.com
      tls:
        mode: Passthrough
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - bank
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ledger
  namespace: bank
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: https-ledger-example-com
  hostnames:
    - ledger.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: ledger
          port: 443
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /audit
      filters:
        - type: ExtensionRef
          extensionRef:
            group: auth.example.com
            kind: Login
            name: auditors
      backendRefs:
        - group: ""
          kind: Service
          name: ledger
          port: 443
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /rates
      backendRefs:
        - group: ""
          kind: Service
          name: rates
          namespace: markets
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  name: ledger
  namespace: bank
spec:
  targetRefs:
    - group: ""
      kind: Service
      name: ledger
  validation:
    hostname: ledger.bank.svc
    caCertificateRefs:
      - group: ""
        kind: ConfigMap
        name: bank-ca
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: ledger-tls-from-infra
  namespace: bank
spec:
  from:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: infra
  to:
    - group: ""
      kind: Secret
      name: ledger-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata:
  name: vault
  namespace: bank
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: tls-vault-example-com
  hostnames:
    - vault.example.com
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: vault
          port: 8200
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: quotes
  namespace: markets
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: https-wildcard-apps-example-com
  hostnames:
    - quotes.apps.example.com
  rules:
    - matches:
        - method:
            type: Exact
            service: markets.Quotes
      backendRefs:
        - group: ""
          kind: Service
          name: quotes
          port: 9000
          weight: 1
