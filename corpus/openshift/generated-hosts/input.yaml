# Hosts that the cluster picks, a wildcard, and a host that two namespaces share.
apiVersion: v1
kind: Route
metadata:
  name: blog
  namespace: press
spec:
  to: {kind: Service, name: blog}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: feeds
  namespace: press
spec:
  subdomain: feeds
  to: {kind: Service, name: blog}
  port: {targetPort: http}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: archive
  namespace: press
  annotations:
    openshift.io/host.generated: "true"
spec:
  host: archive-press.apps.example.com
  to: {kind: Service, name: blog}
  port: {targetPort: http}
  wildcardPolicy: None
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: authors
  namespace: press
spec:
  host: wildcard.authors.example.com
  wildcardPolicy: Subdomain
  to: {kind: Service, name: blog}
  port: {targetPort: http}
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: search
  namespace: search
spec:
  host: archive-press.apps.example.com
  path: /search/
  to: {kind: Service, name: search}
  port: {targetPort: http}
---
apiVersion: v1
kind: Service
metadata: {name: blog, namespace: press}
spec:
  selector: {app: blog}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: search, namespace: search}
spec:
  selector: {app: search}
  ports:
    - {name: http, port: 80, targetPort: 8080}
