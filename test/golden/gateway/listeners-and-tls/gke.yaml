# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:48 HTTPRoute bank/ledger: filter Login auditors
#     e.g. GET https://ledger.example.com/audit: forward to bank/ledger:443 as /audit behind filter Login auditors -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# blocker passthrough-unsupported: The target cannot pass TLS through, so HTTPS requests for this host are not served.
#     input.yaml:87 TLSRoute bank/vault, spec.rules[0]
#     e.g. GET https://vault.example.com/: passthrough to bank/vault:8200 -> no route
#     Expose the Service with type LoadBalancer, re-encrypt instead, or choose a class that has passthrough.
# warning health-check-default (3): No readiness probe was in the input, so the default probe is used. It is a TCP connect.
#     input.yaml:51 HTTPRoute bank/ledger: Service markets/rates port 80
#     input.yaml:45 HTTPRoute bank/ledger: Service bank/ledger port 443
#     input.yaml:77 GRPCRoute markets/quotes: Service markets/quotes port 9000
#     Add the workload to the input, so that the load balancer checks what the kubelet does.
# Verdict: different: 2 differences on 3 hosts (2 traffic-dropped)
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: platform
  namespace: infra
spec:
  gatewayClassName: gke-l7-global-external-managed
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
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: ledger
  namespace: bank
spec:
  targetRef:
    group: ""
    kind: Service
    name: ledger
  default:
    config:
      type: TCP
      tcpHealthCheck:
        portSpecification: USE_SERVING_PORT
---
apiVersion: v1
kind: Service
metadata:
  name: ledger
  namespace: bank
spec:
  selector:
    app: ledger
  ports:
    - name: https
      port: 443
      targetPort: 8443
      appProtocol: HTTPS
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
kind: HTTPRoute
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
        - path:
            type: PathPrefix
            value: /markets.Quotes
      backendRefs:
        - group: ""
          kind: Service
          name: quotes
          port: 9000
          weight: 1
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: quotes
  namespace: markets
spec:
  targetRef:
    group: ""
    kind: Service
    name: quotes
  default:
    config:
      type: TCP
      tcpHealthCheck:
        portSpecification: USE_SERVING_PORT
---
apiVersion: v1
kind: Service
metadata:
  name: quotes
  namespace: markets
spec:
  selector:
    app: quotes
  ports:
    - name: grpc
      port: 9000
      appProtocol: kubernetes.io/h2c
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: rates
  namespace: markets
spec:
  targetRef:
    group: ""
    kind: Service
    name: rates
  default:
    config:
      type: TCP
      tcpHealthCheck:
        portSpecification: USE_SERVING_PORT
