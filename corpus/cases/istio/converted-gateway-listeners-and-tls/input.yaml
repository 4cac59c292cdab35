apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: platform, namespace: infra}
spec:
  gatewayClassName: istio
  listeners:
    - name: apps
      protocol: HTTPS
      port: 443
      hostname: "*.apps.example.com"
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: apps-tls}]
      allowedRoutes: {namespaces: {from: All}}
    - name: https-ledger-example-com
      protocol: HTTPS
      port: 443
      hostname: ledger.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: ledger-tls, namespace: bank}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
    - name: vault
      protocol: TLS
      port: 443
      hostname: vault.example.com
      tls: {mode: Passthrough}
      allowedRoutes: {namespaces: {from: All}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: ledger, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: https-ledger-example-com
  hostnames: [ledger.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: ledger, port: 443, weight: 1}]
    - {matches: [{path: {type: PathPrefix, value: /audit}}]}
    - matches: [{path: {type: PathPrefix, value: /rates}}]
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
metadata: {name: ledger, namespace: bank}
spec:
  targetRefs: [{group: "", kind: Service, name: ledger}]
  validation:
    hostname: ledger.bank.svc
    caCertificateRefs: [{group: "", kind: ConfigMap, name: bank-ca}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: ledger-tls-from-infra, namespace: bank}
spec:
  from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: infra}]
  to: [{group: "", kind: Secret, name: ledger-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: vault, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: vault
  hostnames: [vault.example.com]
  rules:
    - backendRefs: [{group: "", kind: Service, name: vault, port: 8200, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: quotes, namespace: markets}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: platform
      namespace: infra
      sectionName: apps
  hostnames: [quotes.apps.example.com]
  rules:
    - matches: [{method: {type: Exact, service: markets.Quotes}}]
      backendRefs: [{group: "", kind: Service, name: quotes, port: 9000, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: from-bank, namespace: markets}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: bank}]
  to: [{group: "", kind: Service}]
---
apiVersion: v1
kind: Service
metadata: {name: ledger, namespace: bank}
spec:
  selector: {app: ledger}
  ports: [{name: https, port: 443, targetPort: 8443}]
---
apiVersion: v1
kind: Service
metadata: {name: vault, namespace: bank}
spec: {selector: {app: vault}, ports: [{name: https, port: 8200}]}
---
apiVersion: v1
kind: Service
metadata: {name: rates, namespace: markets}
spec: {selector: {app: rates}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: quotes, namespace: markets}
spec: {selector: {app: quotes}, ports: [{name: grpc, port: 9000}]}
