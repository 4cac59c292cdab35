# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:28 Ingress tools/metrics: traefik.ingress.kubernetes.io/router.middlewares
#     e.g. GET http://metrics.example.com/: forward to tools/metrics:80 as / behind traefik.ingress.kubernetes.io/router.middlewares -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# warning setting-lost: A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:7 Ingress tools/dashboard: traefik.ingress.kubernetes.io/router.priority
#     Check that the application works without it, or configure it outside these manifests.
# Verdict: different: 1 difference on 2 hosts (1 traffic-dropped)
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: dashboard
  namespace: tools
  annotations:
    haproxy.router.openshift.io/disable_cookies: "true"
spec:
  host: dashboard.example.com
  to:
    kind: Service
    name: dashboard
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: metrics
  namespace: tools
  annotations:
    haproxy.router.openshift.io/disable_cookies: "true"
spec:
  host: metrics.example.com
  to:
    kind: Service
    name: metrics
    weight: 0
  wildcardPolicy: None
