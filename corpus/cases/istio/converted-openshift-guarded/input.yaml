apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: gateway-system}
spec:
  gatewayClassName: istio
  infrastructure: {parametersRef: {group: "", kind: ConfigMap, name: shared-service}}
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [docs]}]
    - name: https-wiki-example-com
      protocol: HTTPS
      port: 443
      hostname: wiki.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: wiki-tls, namespace: docs}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [docs]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: login, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [login.example.com]
  rules: [{matches: [{path: {type: PathPrefix, value: /}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: metrics, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [metrics.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: metrics, port: 80, weight: 1}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: metrics, namespace: docs}
spec:
  host: metrics.docs.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: status, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [status.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: metrics, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-wiki-example-com
  hostnames: [wiki.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{group: "", kind: Service, name: wiki, port: 80, weight: 1}]
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {name: wiki, namespace: docs}
spec:
  host: wiki.docs.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki-admin, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-wiki-example-com
  hostnames: [wiki.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /admin}}]
      backendRefs: [{group: "", kind: Service, name: wiki, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki-admin-redirect, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [wiki.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /admin}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wiki-redirect, namespace: docs}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [wiki.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: wiki-tls-from-gateway-system, namespace: docs}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: wiki-tls}]
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: shared-docs-metrics, namespace: gateway-system}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: shared}]
  action: DENY
  rules:
    - from: [{source: {notIpBlocks: [203.0.113.0/24]}}]
      to:
        - operation: {hosts: [metrics.example.com, metrics.example.com:*], ports: ["80"]}
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {name: shared-docs-wiki-admin, namespace: gateway-system}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: shared}]
  action: DENY
  rules:
    - from: [{source: {notIpBlocks: [192.0.2.0/24, 198.51.100.7/32, 2001:db8::/32]}}]
      to:
        - operation:
            hosts: [wiki.example.com, wiki.example.com:*]
            paths: [/admin, /admin/*]
            ports: ["443"]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: shared-service, namespace: gateway-system}
data:
  {
    service: "spec:

      \  externalTrafficPolicy: \"Local\"\n"
  }
---
apiVersion: v1
kind: Service
metadata: {name: wiki, namespace: docs}
spec: {selector: {app: wiki}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: login, namespace: docs}
spec: {selector: {app: login}, ports: [{name: http, port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: metrics, namespace: docs}
spec: {selector: {app: metrics}, ports: [{name: http, port: 80, targetPort: 8080}]}
