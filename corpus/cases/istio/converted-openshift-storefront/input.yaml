apiVersion: v1
kind: Namespace
metadata: {name: gateway-system}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, namespace: gateway-system}
spec:
  gatewayClassName: istio
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [shop]}]
    - name: https-shop-example-com
      protocol: HTTPS
      port: 443
      hostname: shop.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: shop-tls, namespace: shop}]
      allowedRoutes:
        namespaces:
          from: Selector
          selector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [shop]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: catalog-api
  namespace: shop
  labels: {app.kubernetes.io/name: catalog-api}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /api}}]
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000;includeSubDomains}]
        - type: URLRewrite
          urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}
      backendRefs: [{group: "", kind: Service, name: catalog-api, port: 80, weight: 1}]
      timeouts: {request: 60s}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: catalog-api-redirect
  namespace: shop
  labels: {app.kubernetes.io/name: catalog-api}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /api}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: shop-tls-from-gateway-system
  namespace: shop
  labels: {app.kubernetes.io/name: storefront}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: shop-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront
  namespace: shop
  labels: {app.kubernetes.io/name: storefront}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000;includeSubDomains}]
      backendRefs:
        - {group: "", kind: Service, name: storefront, port: 80, weight: 90}
        - {group: "", kind: Service, name: storefront-canary, port: 80, weight: 10}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata:
  name: storefront
  namespace: shop
  labels: {app.kubernetes.io/name: storefront}
spec:
  host: storefront.shop.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata:
  name: storefront-canary
  namespace: shop
  labels: {app.kubernetes.io/name: storefront}
spec:
  host: storefront-canary.shop.svc.cluster.local
  trafficPolicy:
    loadBalancer: {consistentHash: {httpCookie: {name: affinity, path: /, ttl: 0s}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect
  namespace: shop
  labels: {app.kubernetes.io/name: storefront}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 302}}]
---
apiVersion: v1
kind: Service
metadata: {name: storefront, namespace: shop}
spec:
  selector: {app: storefront}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: storefront-canary, namespace: shop}
spec:
  selector: {app: storefront-canary}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: v1
kind: Service
metadata: {name: catalog-api, namespace: shop}
spec:
  selector: {app: catalog-api}
  ports: [{name: http, port: 80, targetPort: http}]
