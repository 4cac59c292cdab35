# A public router with header actions of its own, and a private one for the Routes labelled for it.
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: {name: default, namespace: openshift-ingress-operator}
spec:
  domain: apps.example.com
  defaultCertificate: {name: apps-tls}
  routeSelector:
    matchExpressions:
      - {key: zone, operator: NotIn, values: [office]}
  tuningOptions: {serverTimeout: 45s}
  httpHeaders:
    forwardedHeaderPolicy: Replace
    actions:
      response:
        - name: X-Frame-Options
          action: {type: Set, set: {value: DENY}}
---
apiVersion: operator.openshift.io/v1
kind: IngressController
metadata: {name: office, namespace: openshift-ingress-operator}
spec:
  domain: office.example.com
  routeSelector:
    matchLabels: {zone: office}
  endpointPublishingStrategy:
    type: LoadBalancerService
    loadBalancer: {scope: Internal}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: careers
  namespace: people
spec:
  subdomain: careers
  to: {kind: Service, name: careers}
  port: {targetPort: http}
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: payroll
  namespace: people
  labels: {zone: office}
spec:
  subdomain: payroll
  to: {kind: Service, name: payroll}
  port: {targetPort: http}
---
apiVersion: v1
kind: Service
metadata: {name: careers, namespace: people}
spec:
  selector: {app: careers}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: payroll, namespace: people}
spec:
  selector: {app: payroll}
  ports:
    - {name: http, port: 80, targetPort: 8080}
