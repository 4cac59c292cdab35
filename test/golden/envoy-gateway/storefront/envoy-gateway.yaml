# Verdict: equivalent: same behaviour on 1 host
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
  namespace: shop
spec:
  gatewayClassName: eg
  listeners:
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
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: basket
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /basket
      backendRefs:
        - group: ""
          kind: Service
          name: basket
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: basket
  namespace: shop
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: basket
  circuitBreaker:
    perEndpoint:
      maxConnections: 200
  healthCheck:
    active:
      healthyThreshold: 2
      http:
        expectedStatuses:
          - 200
          - 204
        hostname: basket.shop.internal
        path: /healthz
      interval: 10s
      timeout: 2s
      type: HTTP
      unhealthyThreshold: 4
  loadBalancer:
    consistentHash:
      cookie:
        attributes:
          SameSite: Lax
        name: basket
        ttl: 3600s
      type: Cookie
    type: ConsistentHash
  requestBuffer:
    limit: 4Mi
  timeout:
    http:
      requestTimeout: 0s
      streamIdleTimeout: 120s
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: edge
  namespace: shop
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
  retry:
    numRetries: 1
  timeout:
    http:
      requestTimeout: 30s
    tcp:
      connectTimeout: 3s
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata:
  name: edge
  namespace: shop
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
  clientIPDetection:
    xForwardedFor:
      numTrustedHops: 1
  headers:
    withUnderscoresAction: Allow
  path:
    escapedSlashesAction: KeepUnchanged
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: edge
      sectionName: https-shop-example-com
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 1
      timeouts:
        request: 30s
    - matches:
        - path:
            type: PathPrefix
            value: /internal
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.envoyproxy.io
            kind: HTTPRouteFilter
            name: web-response
    - matches:
        - path:
            type: PathPrefix
            value: /items
      filters:
        - type: ExtensionRef
          extensionRef:
            group: gateway.envoyproxy.io
            kind: HTTPRouteFilter
            name: web-rewrite
      backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 1
      timeouts:
        request: 30s
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata:
  name: web-response
  namespace: shop
spec:
  directResponse:
    statusCode: 403
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata:
  name: web-rewrite
  namespace: shop
spec:
  urlRewrite:
    path:
      type: ReplaceRegexMatch
      replaceRegexMatch:
        pattern: ^/items/([0-9]+)/(.*)$
        substitution: /catalogue/\2/\1
