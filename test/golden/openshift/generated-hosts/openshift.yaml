# Verdict: equivalent: same behaviour on 4 hosts
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: archive
  namespace: press
spec:
  host: archive-press.apps.example.com
  to:
    kind: Service
    name: blog
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: authors
  namespace: press
spec:
  host: wildcard.authors.example.com
  to:
    kind: Service
    name: blog
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: Subdomain
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: blog
  namespace: press
spec:
  to:
    kind: Service
    name: blog
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: feeds
  namespace: press
spec:
  subdomain: feeds
  to:
    kind: Service
    name: blog
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: search
  namespace: search
spec:
  host: archive-press.apps.example.com
  path: /search/
  to:
    kind: Service
    name: search
    weight: 100
  port:
    targetPort: http
  wildcardPolicy: None
