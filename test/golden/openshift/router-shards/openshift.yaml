# Verdict: equivalent: same behaviour on 2 hosts
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: careers
  namespace: people
spec:
  subdomain: careers
  to:
    kind: Service
    name: careers
    weight: 100
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: payroll
  namespace: people
  labels:
    zone: office
spec:
  subdomain: payroll
  to:
    kind: Service
    name: payroll
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
