# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: shop-tls-router-access
  namespace: shop
rules:
  - apiGroups:
      - ""
    resources:
      - secrets
    resourceNames:
      - shop-tls
    verbs:
      - get
      - list
      - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: shop-tls-router-access
  namespace: shop
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: shop-tls-router-access
subjects:
  - kind: ServiceAccount
    name: router
    namespace: openshift-ingress
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: catalog-api
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
  annotations:
    haproxy.router.openshift.io/disable_cookies: "true"
    haproxy.router.openshift.io/hsts_header: max-age=31536000;includeSubDomains
    haproxy.router.openshift.io/rewrite-target: /
    haproxy.router.openshift.io/timeout: 60s
spec:
  host: shop.example.com
  path: /api
  to:
    kind: Service
    name: catalog-api
    weight: 100
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
    externalCertificate:
      name: shop-tls
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
  annotations:
    haproxy.router.openshift.io/hsts_header: max-age=31536000;includeSubDomains
spec:
  host: shop.example.com
  to:
    kind: Service
    name: storefront
    weight: 90
  alternateBackends:
    - kind: Service
      name: storefront-canary
      weight: 10
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
    externalCertificate:
      name: shop-tls
  wildcardPolicy: None
