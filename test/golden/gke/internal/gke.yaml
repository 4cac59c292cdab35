# info access-logs-off: A backend policy with no `logging` turns off the access logs that are on without it.
#     input.yaml:88 LbPolicy finance/archive
# Verdict: equivalent: same behaviour on 3 hosts
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: internal
  namespace: finance
spec:
  gatewayClassName: gke-l7-rilb
  listeners:
    - name: https-archive-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: archive.corp.example.com
      tls:
        mode: Terminate
        options:
          networking.gke.io/pre-shared-certs: archive-2027
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-ledger-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: ledger.corp.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: ledger-tls
      allowedRoutes:
        namespaces:
          from: Same
    - name: https-rates-corp-example-com
      protocol: HTTPS
      port: 443
      hostname: rates.corp.example.com
      tls:
        mode: Terminate
        options:
          networking.gke.io/cert-manager-certs: rates-rsa,rates-ecdsa
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: archive
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-archive-corp-example-com
  hostnames:
    - archive.corp.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: archive
          port: 80
          weight: 1
---
apiVersion: networking.gke.io/v1
kind: GCPBackendPolicy
metadata:
  name: archive
  namespace: finance
spec:
  targetRef:
    group: ""
    kind: Service
    name: archive
  default:
    timeoutSec: 300
    sessionAffinity:
      type: CLIENT_IP
    logging:
      enabled: false
---
apiVersion: networking.gke.io/v1
kind: GCPGatewayPolicy
metadata:
  name: internal
  namespace: finance
spec:
  targetRef:
    group: gateway.networking.k8s.io
    kind: Gateway
    name: internal
  default:
    allowGlobalAccess: true
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: ledger
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-ledger-corp-example-com
  hostnames:
    - ledger.corp.example.com
  rules:
    - matches:
        - path:
            type: RegularExpression
            value: /v[0-9]+/entries
      backendRefs:
        - group: ""
          kind: Service
          name: ledger
          port: 443
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata:
  name: ledger
  namespace: finance
spec:
  targetRefs:
    - group: ""
      kind: Service
      name: ledger
  validation:
    hostname: ledger.finance.svc
    caCertificateRefs:
      - group: ""
        kind: ConfigMap
        name: finance-ca
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: ledger
  namespace: finance
spec:
  targetRef:
    group: ""
    kind: Service
    name: ledger
  default:
    checkIntervalSec: 5
    timeoutSec: 5
    healthyThreshold: 2
    unhealthyThreshold: 2
    config:
      type: HTTPS
      httpsHealthCheck:
        portSpecification: USE_NAMED_PORT
        requestPath: /live
        portName: admin
        proxyHeader: PROXY_V1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: rates
  namespace: finance
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: internal
      sectionName: https-rates-corp-example-com
  hostnames:
    - rates.corp.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: rates
          port: 9000
          weight: 1
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: rates
  namespace: finance
spec:
  targetRef:
    group: ""
    kind: Service
    name: rates
  default:
    checkIntervalSec: 5
    timeoutSec: 5
    healthyThreshold: 2
    unhealthyThreshold: 2
    config:
      type: GRPC
      grpcHealthCheck:
        portSpecification: USE_SERVING_PORT
        grpcServiceName: rates.v1.Rates
