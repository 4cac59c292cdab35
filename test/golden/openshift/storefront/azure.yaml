# action alb-binding-needed: A Gateway serves nothing until it is bound to an Application Gateway for Containers, so it names a placeholder.
#     Name it: --set azure.albName=NAME --set azure.albNamespace=NAMESPACE, or --set azure.albId=ID --set azure.frontend=NAME. To have one created: --set azure.subnetId=ID.
# action exposure-needed: The input does not show whether these apps are on the internet, so the Gateway names a placeholder class and cannot come up.
#     Say which: --set exposure=public, or --set exposure=private.
# warning timeout-now-deadline: The source limits silences, and the target limits the whole response: a longer download or stream is cut.
#     input.yaml:39 Route shop/catalog-api, metadata.annotations["haproxy.router.openshift.io/timeout"]
#     e.g. GET https://shop.example.com/api: 60s of silence -> 60s in all
#     Raise the timeout of rules that stream.
# info default-differs: A default changes. The cookie lasts a day, not for the browser's session.
# info default-timeout-differs: The source's default timeout works differently on the target. Azure cuts a response after 60 seconds, even while it streams.
# info controller-unseen: The input lacks the ingress controller, whose settings and Service may guard every host. It was read as having its defaults.
# info proxy-headers-differ: The old load balancer sets headers on every request that the new one is not known to set. They are Forwarded, X-Forwarded-Host, X-Forwarded-Port.
# Verdict: different: same routing and guards on 1 host; 2 settings differ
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
  annotations:
    alb.networking.azure.io/alb-name: choose-a-load-balancer
    alb.networking.azure.io/alb-namespace: gateway-system
spec:
  gatewayClassName: choose-exposure-for-azure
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
                  - shop
    - name: https-shop-example-com
      protocol: HTTPS
      port: 443
      hostname: shop.example.com
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: shop-tls
            namespace: shop
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values:
                  - shop
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: catalog-api
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /api
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000;includeSubDomains
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /
      backendRefs:
        - group: ""
          kind: Service
          name: catalog-api
          port: 80
          weight: 1
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: catalog-api
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
spec:
  targetRef:
    group: ""
    kind: Service
    name: catalog-api
  default:
    interval: 10s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    port: 9090
    http:
      host: localhost
      path: /ready
      match:
        statusCodes:
          - start: 200
            end: 399
---
apiVersion: alb.networking.azure.io/v1
kind: RoutePolicy
metadata:
  name: catalog-api
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
spec:
  targetRef:
    group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: catalog-api
  default:
    timeouts:
      routeTimeout: 60s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: catalog-api-redirect
  namespace: shop
  labels:
    app.kubernetes.io/name: catalog-api
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /api
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 302
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: shop-tls-from-gateway-system
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  from:
    - group: gateway.networking.k8s.io
      kind: Gateway
      namespace: gateway-system
  to:
    - group: ""
      kind: Secret
      name: shop-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000;includeSubDomains
      backendRefs:
        - group: ""
          kind: Service
          name: storefront
          port: 80
          weight: 90
        - group: ""
          kind: Service
          name: storefront-canary
          port: 80
          weight: 10
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetRef:
    group: ""
    kind: Service
    name: storefront
  default:
    interval: 10s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    port: 8080
    http:
      host: localhost
      path: /healthz
      match:
        statusCodes:
          - start: 200
            end: 399
---
apiVersion: alb.networking.azure.io/v1
kind: RoutePolicy
metadata:
  name: storefront
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetRef:
    group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: storefront
  default:
    sessionAffinity:
      affinityType: managed-cookie
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: storefront-canary
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  targetRef:
    group: ""
    kind: Service
    name: storefront-canary
  default:
    interval: 10s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    port: 8080
    http:
      host: localhost
      path: /healthz
      match:
        statusCodes:
          - start: 200
            end: 399
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect
  namespace: shop
  labels:
    app.kubernetes.io/name: storefront
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 302
