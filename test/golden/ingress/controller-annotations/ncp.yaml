# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:28 Ingress tools/metrics: traefik.ingress.kubernetes.io/router.middlewares
#     e.g. GET http://metrics.example.com/: forward to tools/metrics:80 as / behind traefik.ingress.kubernetes.io/router.middlewares -> error (no backend)
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# warning setting-lost: A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:7 Ingress tools/dashboard: traefik.ingress.kubernetes.io/router.priority
#     Check that the application works without it, or configure it outside these manifests.
# Verdict: different: 1 difference on 2 hosts (1 traffic-dropped)
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: dashboard
  namespace: tools
  annotations:
    kubernetes.io/ingress.class: nsx
spec:
  rules:
    - host: dashboard.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: dashboard
                port:
                  number: 80
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: metrics
  namespace: tools
  annotations:
    kubernetes.io/ingress.class: nsx
    ncp/allowed-source-range: 255.255.255.255/32
spec:
  rules:
    - host: metrics.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: routeshift-closed
                port:
                  number: 80
---
apiVersion: v1
kind: Service
metadata:
  name: routeshift-closed
  namespace: tools
spec:
  ports:
    - name: http
      port: 80
      protocol: TCP
      targetPort: 80
