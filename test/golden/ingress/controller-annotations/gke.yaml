# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:28 Ingress tools/metrics: traefik.ingress.kubernetes.io/router.middlewares
#     e.g. GET http://metrics.example.com/: forward to tools/metrics:80 as / behind traefik.ingress.kubernetes.io/router.middlewares -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# warning health-check-default: No readiness probe was in the input, so the default probe is used. It is a TCP connect.
#     input.yaml:14 Ingress tools/dashboard: Service tools/dashboard port 80
#     Add the workload to the input, so that the load balancer checks what the kubelet does.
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
  gatewayClassName: gke-l7-global-external-managed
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
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: dashboard
  namespace: tools
spec:
  targetRef:
    group: ""
    kind: Service
    name: dashboard
  default:
    config:
      type: TCP
      tcpHealthCheck:
        portSpecification: USE_SERVING_PORT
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
