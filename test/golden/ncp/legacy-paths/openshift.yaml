# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: arcade
  namespace: arcade
  annotations:
    haproxy.router.openshift.io/balance: source
    haproxy.router.openshift.io/disable_cookies: "true"
    haproxy.router.openshift.io/timeout: 2m
spec:
  host: arcade.example.com
  to:
    kind: Service
    name: game
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: arcade-scores
  namespace: arcade
  annotations:
    haproxy.router.openshift.io/balance: source
    haproxy.router.openshift.io/disable_cookies: "true"
    haproxy.router.openshift.io/timeout: 2m
spec:
  host: arcade.example.com
  path: /scores/
  to:
    kind: Service
    name: scores
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
