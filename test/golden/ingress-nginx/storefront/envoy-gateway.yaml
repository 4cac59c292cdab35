# action certificate-still-owned: In the old cluster, each Certificate that cert-manager made from an annotation belongs to the annotated object, and is deleted with it.
#     If the output goes to that cluster, delete the old objects with kubectl delete --cascade=orphan, or apply the output again afterwards.
# action exposure-needed: The input does not show whether these apps are on the internet, so the Gateway names a placeholder class and cannot come up.
#     Say which: --set exposure=public, or --set exposure=private.
# warning field-not-carried: This setting has an effect that routeshift does not model, and is not carried over. The target decides when a session moves to another pod.
#     input.yaml:20 Ingress shop/storefront, metadata.annotations["nginx.ingress.kubernetes.io/affinity-mode"]
#     Set the equivalent on the target by hand, if it is still needed.
# warning setting-lost: A setting has no counterpart on the target. It is the request size limit.
#     input.yaml:10 Ingress shop/storefront: was 20 MiB
#     e.g. GET https://shop.example.com/docs/x: 20 MiB -> not set
#     Check that the application works without it, or configure it outside these manifests.
# warning forwarded-headers-differ: The source replaces a client's own X-Forwarded headers. The target may pass them on, or add to them.
#     Make applications that trust X-Forwarded-For read it from the end, and not trust X-Forwarded-Host.
# warning issuer-unseen: The input does not show an issuer's solver. If it answers HTTP-01 challenges through the old load balancer, renewal will fail. It is that of ClusterIssuer letsencrypt.
#     Add the issuer's manifest, with its solvers, to the input.
# info certificate-written: This annotation kept a Secret issued. A cert-manager Certificate in the output now does.
#     input.yaml:7 Ingress shop/storefront: Secret shop/shop-tls
# info default-differs: A default changes. The redirect to HTTPS now keeps a final slash.
# info default-differs: A default changes. The redirect to the other name now keeps a final slash.
# info controller-unseen: The input lacks the ingress controller, whose settings and Service may guard every host. It was read as having its defaults.
# info normalisation-differs: The platforms differ in what they do to //, .. and %61 in a path.
# info proxy-headers-differ: The old load balancer sets headers on every request that the new one is not known to set. They are X-Forwarded-Host, X-Forwarded-Port, X-Forwarded-Scheme, X-Original-Forwarded-For, X-Scheme.
# undecided: This setting has an effect that routeshift does not model, and is not carried over.
#     input.yaml:20 Ingress shop/storefront, metadata.annotations["nginx.ingress.kubernetes.io/affinity-mode"]
# Verdict: different: no difference found in routing or guards on 3 hosts; 3 settings differ; not all could be compared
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
spec:
  gatewayClassName: choose-exposure-for-envoy-gateway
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
    - name: https-for-shop-tls
      protocol: HTTPS
      port: 443
      hostname: "*.example.com"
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
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: ClientTrafficPolicy
metadata:
  name: shared
  namespace: gateway-system
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
  headers:
    withUnderscoresAction: Allow
  path:
    escapedSlashesAction: KeepUnchanged
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop-tls
  namespace: shop
spec:
  secretName: shop-tls
  issuerRef:
    name: letsencrypt
    kind: ClusterIssuer
    group: cert-manager.io
  dnsNames:
    - shop.example.com
    - www.shop.example.com
    - store.example.com
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata:
  name: shop-tls-from-gateway-system
  namespace: shop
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
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-for-shop-tls
  hostnames:
    - shop.example.com
    - store.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Real-IP
                value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000; includeSubDomains
      backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /cart
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Real-IP
                value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000; includeSubDomains
      backendRefs:
        - group: ""
          kind: Service
          name: cart
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /docs
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Real-IP
                value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000; includeSubDomains
      backendRefs:
        - group: ""
          kind: Service
          name: docs
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /healthz
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            set:
              - name: X-Real-IP
                value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set:
              - name: Strict-Transport-Security
                value: max-age=31536000; includeSubDomains
      backendRefs:
        - group: ""
          kind: Service
          name: cart
          port: 80
          weight: 1
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: BackendTrafficPolicy
metadata:
  name: storefront
  namespace: shop
spec:
  targetRefs:
    - group: gateway.networking.k8s.io
      kind: HTTPRoute
      name: storefront
  loadBalancer:
    consistentHash:
      cookie:
        attributes:
          Path: /
          SameSite: Lax
        name: basket
        ttl: 3600s
      type: Cookie
    type: ConsistentHash
  timeout:
    http:
      requestTimeout: 0s
      streamIdleTimeout: 120s
    tcp:
      connectTimeout: 10s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-for-shop-tls
  hostnames:
    - shop.example.com
    - store.example.com
  rules:
    - matches:
        - path:
            type: Exact
            value: /docs
      filters:
        - type: RequestRedirect
          requestRedirect:
            path:
              type: ReplaceFullPath
              replaceFullPath: /docs/
            statusCode: 301
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect-2
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - shop.example.com
    - store.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 308
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-www-shop-example-com-redirect
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-for-shop-tls
  hostnames:
    - www.shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: shop.example.com
            statusCode: 308
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-www-shop-example-com-redirect-2
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames:
    - www.shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            hostname: shop.example.com
            statusCode: 308
