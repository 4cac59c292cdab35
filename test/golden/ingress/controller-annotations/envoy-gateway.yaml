# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:28 Ingress tools/metrics: traefik.ingress.kubernetes.io/router.middlewares
#     e.g. GET http://metrics.example.com/: forward to tools/metrics:80 as / behind traefik.ingress.kubernetes.io/router.middlewares -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# warning setting-lost: A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:7 Ingress tools/dashboard: traefik.ingress.kubernetes.io/router.priority
#     Check that the application works without it, or configure it outside these manifests.
# info default-timeout-differs: The source's default timeout works differently on the target. The input does not show it, so Envoy's limit of 15 seconds on a response is switched off.
#     input.yaml:16 Ingress tools/dashboard, spec.rules[0].http.paths[0].backend
# Verdict: different: 2 differences on 2 hosts (1 traffic-dropped, 1 tuning)
---
apiVersion: v1
kind: Namespace
metadata:
  name: gateway-system
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: shared
  namespace: gateway-system
spec:
  gatewayClassName: eg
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
                  - tools
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata:
  name: shared
  namespace: gateway-system
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
  headers:
    withUnderscoresAction: Allow
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: dashboard
  namespace: tools
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - dashboard.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: dashboard
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: dashboard
  namespace: tools
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: dashboard
  timeout:
    http:
      requestTimeout: 0s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: metrics
  namespace: tools
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - metrics.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
