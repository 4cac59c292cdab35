# action annotation-not-moved: An annotation for cert-manager or external-dns has no object in the output on which it would work. It has no effect on a Route.
#     input.yaml:8 Ingress support/tickets, metadata.annotations["cert-manager.io/cluster-issuer"]
#     Create a cert-manager Certificate for the Secret, so that it is still renewed.
# action authority-needed: The target verifies a certificate against a CA or a name that the input does not show. Requests fail until it matches. The router always verifies a backend, against the service CA unless the Route holds another.
#     input.yaml:41 Ingress support/billing: Service support/billing port 443
#     Put the backend's CA in spec.tls.destinationCACertificate, or give it a certificate of the service CA.
# undecided: The input does not show whether a backend's certificate passes the new check.
#     input.yaml:41 Ingress support/billing, spec.rules[0].http.paths[0]
# Verdict: undecided: no difference found on 2 hosts, but not all could be compared
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tickets-tls-router-access
  namespace: support
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    resourceNames:
      - tickets-tls
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tickets-tls-router-access
  namespace: support
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: tickets-tls-router-access
subjects:
  - kind: ServiceAccount
    name: router
    namespace: openshift-ingress
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: billing
  namespace: support
spec:
  host: billing.example.com
  to:
    kind: Service
    name: billing
    weight: 100
  port:
    targetPort: https
  tls:
    termination: reencrypt
    insecureEdgeTerminationPolicy: Redirect
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: tickets
  namespace: support
  annotations:
    haproxy.router.openshift.io/timeout: 45s
spec:
  host: tickets.example.com
  to:
    kind: Service
    name: tickets
    weight: 100
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
    externalCertificate:
      name: tickets-tls
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: tickets-files
  namespace: support
  annotations:
    haproxy.router.openshift.io/timeout: 45s
spec:
  host: tickets.example.com
  path: /files
  to:
    kind: Service
    name: files
    weight: 100
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
    externalCertificate:
      name: tickets-tls
  wildcardPolicy: None
