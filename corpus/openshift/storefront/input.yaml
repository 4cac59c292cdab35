# A small shop on OpenShift: a web front end with a canary, and an API under /api.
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
---
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: catalog-api
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
  annotations:
    haproxy.router.openshift.io/hsts_header: max-age=31536000;includeSubDomains
    haproxy.router.openshift.io/rewrite-target: /
    haproxy.router.openshift.io/timeout: 60s
    haproxy.router.openshift.io/disable_cookies: "true"
spec:
  host: shop.example.com
  path: /api
  to:
    kind: Service
    name: catalog-api
  port:
    targetPort: http
  tls:
    termination: edge
    insecureEdgeTerminationPolicy: Redirect
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
spec:
  selector:
    app: storefront
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
    spec:
      containers:
        - name: server
          image: registry.example.com/shop/storefront:2.4.1
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
---
apiVersion: v1
kind: Service
metadata:
  name: storefront-canary
  namespace: shop
spec:
  selector:
    app: storefront-canary
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront-canary
  namespace: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app: storefront-canary
  template:
    metadata:
      labels:
        app: storefront-canary
    spec:
      containers:
        - name: server
          image: registry.example.com/shop/storefront:2.5.0
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
---
apiVersion: v1
kind: Service
metadata:
  name: catalog-api
  namespace: shop
spec:
  selector:
    app: catalog-api
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog-api
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels:
      app: catalog-api
  template:
    metadata:
      labels:
        app: catalog-api
    spec:
      containers:
        - name: server
          image: registry.example.com/shop/catalog-api:1.9.0
          ports:
            - name: http
              containerPort: 9090
          readinessProbe:
            httpGet:
              path: /ready
              port: http
