# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:48 HTTPRoute bank/ledger: filter Login auditors
#     e.g. GET https://ledger.example.com/audit: forward to bank/ledger:443 as /audit behind filter Login auditors -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# blocker passthrough-unsupported: The target cannot pass TLS through, so HTTPS requests for this host are not served.
#     input.yaml:87 TLSRoute bank/vault, spec.rules[0]
#     e.g. GET https://vault.example.com/: passthrough to bank/vault:8200 -> no route
#     Expose the Service with type LoadBalancer, re-encrypt instead, or choose a class that has passthrough.
# action alb-binding-needed: A Gateway serves nothing until it is bound to an Application Gateway for Containers, so it names a placeholder.
#     input.yaml:2 Gateway infra/platform
#     Name it: --set azure.albName=NAME --set azure.albNamespace=NAMESPACE, or --set azure.albId=ID --set azure.frontend=NAME.
# action authority-needed: The target verifies a certificate against a CA or a name that the input does not show. Requests fail until it matches.
#     input.yaml:54 BackendTLSPolicy bank/ledger: Secret bank/bank-ca, with the CA of the ConfigMap of that name
#     Create the object that is named, with the CA under ca.crt, and check the name.
# info health-check-unknown (2): Azure repeats the pods' readiness probe, or else needs GET / to succeed. The input does not show which holds for this Service.
#     input.yaml:52 HTTPRoute bank/ledger, spec.rules[2].backendRefs[0]
#     input.yaml:45 HTTPRoute bank/ledger, spec.rules[0].backendRefs[0]
# Verdict: different: 2 differences on 3 hosts (2 traffic-dropped)
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: platform
  namespace: infra
  annotations:
    alb.networking.azure.io/alb-name: choose-a-load-balancer
    alb.networking.azure.io/alb-namespace: infra
spec:
  gatewayClassName: azure-alb-external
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
apiVersion: alb.networking.azure.io/v1
kind: BackendTLSPolicy
metadata:
  name: ledger
  namespace: bank
spec:
  targetRef:
    group: ""
    kind: Service
    name: ledger
  default:
    ports:
      - port: 443
    sni: ledger.bank.svc
    verify:
      caCertificateRef:
        group: ""
        kind: Secret
        name: bank-ca
      subjectAltName: ledger.bank.svc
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
