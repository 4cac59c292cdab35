apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: gateway-system}
spec:
  gatewayClassName: istio
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: default-certificate}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
    - name: https-accounts-example-com
      protocol: HTTPS
      port: 443
      hostname: accounts.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: accounts-tls, namespace: bank}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
    - name: https-portal-example-com
      protocol: HTTPS
      port: 443
      hostname: portal.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: portal-tls, namespace: bank}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
    - name: tls-vault-example-com
      protocol: TLS
      port: 443
      hostname: vault.example.com
      tls: {mode: Passthrough}
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [bank]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: accounts, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-accounts-example-com
  hostnames: [accounts.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: accounts, port: 443, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: accounts, namespace: bank}
spec:
  targetRefs: [{group: "", kind: Service, name: accounts}]
  validation:
    hostname: accounts.bank.svc
    caCertificateRefs: [{group: "", kind: ConfigMap, name: accounts-ca}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: accounts-tls-from-gateway-system, namespace: bank}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: accounts-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: ledger, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https
  hostnames: [ledger.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: ledger, port: 443, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: ledger, namespace: bank}
spec:
  targetRefs: [{group: "", kind: Service, name: ledger}]
  validation:
    hostname: ledger.bank.svc
    caCertificateRefs: [{group: "", kind: ConfigMap, name: ledger-ca}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ledger-ca, namespace: bank}
data:
  ca.crt: |
    -----BEGIN CERTIFICATE-----
    MIIBiTCCAS+gAwIBAgIUaNXzFWg+jC2eKGdAqIWTIdVkWz8wCgYIKoZIzj0EAwIw
    GjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMB4XDTI3MDEwMjA4NDEyOFoXDTQ2
    MTIyODA4NDEyOFowGjEYMBYGA1UEAwwPZXhhbXBsZS10ZXN0LWNhMFkwEwYHKoZI
    zj0CAQYIKoZIzj0DAQcDQgAEJhxw7yn11t1PgEE3UOjyhIi/vkuUOj0o4awu7N1z
    0wh/gONdaem26QALJqrQEOAb9kg33cQBTy3nJBeOM07du6NTMFEwHQYDVR0OBBYE
    FMYpSUmAK9yGksSePW3Aox+ZvFP7MB8GA1UdIwQYMBaAFMYpSUmAK9yGksSePW3A
    ox+ZvFP7MA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIgDqVxyJ14
    0Og4yYejp62p+oDPRCqEpyHVIvvRsNIEqT4CIQCII83FAo6keMl7gUwBDbq1qrGM
    HP7wD5eEQg6A/tiAzQ==
    -----END CERTIFICATE-----
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: ledger-redirect, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [ledger.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: portal, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-portal-example-com
  hostnames: [portal.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000;includeSubDomains;preload
      backendRefs: [{group: "", kind: Service, name: portal, port: 80, weight: 1}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: portal, namespace: bank}
spec:
  host: portal.bank.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: portal-redirect, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [portal.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: portal-tls-from-gateway-system, namespace: bank}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: portal-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: rates, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https
  hostnames: [rates.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: rates, port: 80, weight: 1}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: rates, namespace: bank}
spec:
  host: rates.bank.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: vault, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [vault.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: vault, namespace: bank}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: tls-vault-example-com
  hostnames: [vault.example.com]
  rules:
    - {backendRefs: [{group: "", kind: Service, name: vault, port: 443, weight: 1}]}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: vault, namespace: bank}
spec:
  host: vault.bank.svc.cluster.local
  trafficPolicy: {loadBalancer: {consistentHash: {useSourceIp: true}}}
---
apiVersion: v1
kind: Service
metadata: {name: portal, namespace: bank}
spec: {selector: {app: portal}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: rates, namespace: bank}
spec: {selector: {app: rates}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: accounts, namespace: bank}
spec:
  selector: {app: accounts}
  ports: [{name: https, port: 443, targetPort: 8443}]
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
spec: {selector: {app: vault}, ports: [{name: https, port: 443, targetPort: 8443}]}
