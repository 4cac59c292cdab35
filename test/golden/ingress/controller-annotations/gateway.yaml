# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:28 Ingress tools/metrics: traefik.ingress.kubernetes.io/router.middlewares
#     e.g. GET http://metrics.example.com/: forward to tools/metrics:80 as / behind traefik.ingress.kubernetes.io/router.middlewares -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# action gateway-class-needed (2): The input does not show which GatewayClass to use, so the Gateway names a placeholder.
#     input.yaml:1 Ingress tools/dashboard
#     input.yaml:22 Ingress tools/metrics
#     Name the class: --set gateway.class=NAME, or use a Gateway that exists: --set gateway.attachTo=NAMESPACE/NAME.
# warning setting-lost: A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:7 Ingress tools/dashboard: traefik.ingress.kubernetes.io/router.priority
#     Check that the application works without it, or configure it outside these manifests.
# Verdict: different: 1 difference on 2 hosts (1 traffic-dropped)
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
  gatewayClassName: choose-a-class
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
