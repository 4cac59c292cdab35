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
    - name: https-api-example-com
      protocol: HTTPS
      port: 443
      hostname: api.example.com
      tls:
        mode: Terminate
        certificateRefs: [{group: "", kind: Secret, name: api-tls, namespace: shop}]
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
metadata: {name: api, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-api-example-com
  hostnames: [api.example.com]
  rules:
    - matches:
        - path: {type: PathPrefix, value: /}
          headers: [{type: RegularExpression, name: X-Client, value: ".*(?:^mobile-[0-9]+$).*"}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: api-next, port: 80, weight: 1}]
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs:
        - {group: "", kind: Service, name: api, port: 80, weight: 100}
        - {group: "", kind: Service, name: api-next, port: 80, weight: 0}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: api-redirect, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: http
  hostnames: [api.example.com]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 308}}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: api-tls-from-gateway-system, namespace: shop}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: api-tls}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: shop-tls-from-gateway-system, namespace: shop}
spec:
  from:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: gateway-system}
  to: [{group: "", kind: Secret, name: shop-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: shared
      namespace: gateway-system
      sectionName: https-shop-example-com
  hostnames: [shop.example.com]
  rules:
    - matches:
        - path: {type: PathPrefix, value: /}
          headers:
            - {type: Exact, name: X-Canary, value: always}
            - {type: RegularExpression, name: Cookie, value: (?:.*; *)?beta=never(?:;.*)?}
        - path: {type: PathPrefix, value: /}
          headers: [{type: Exact, name: X-Canary, value: always}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: web-next, port: 80, weight: 1}]
    - matches:
        - path: {type: PathPrefix, value: /}
          headers:
            - {type: Exact, name: X-Canary, value: never}
            - {type: RegularExpression, name: Cookie, value: (?:.*; *)?beta=always(?:;.*)?}
        - path: {type: PathPrefix, value: /}
          headers: [{type: Exact, name: X-Canary, value: never}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
    - matches: [{path: {type: PathPrefix, value: /}}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs:
        - {group: "", kind: Service, name: web, port: 80, weight: 950}
        - {group: "", kind: Service, name: web-next, port: 80, weight: 50}
    - matches:
        - path: {type: PathPrefix, value: /search}
          headers: [{type: Exact, name: X-Team, value: search}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: search-next, port: 80, weight: 1}]
    - matches: [{path: {type: PathPrefix, value: /search}}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs:
        - {group: "", kind: Service, name: search, port: 80, weight: 100}
        - {group: "", kind: Service, name: search-next, port: 80, weight: 0}
    - matches:
        - path: {type: PathPrefix, value: /}
          headers:
            - {type: RegularExpression, name: Cookie, value: (?:.*; *)?beta=always(?:;.*)?}
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: web-next, port: 80, weight: 1}]
    - matches:
        - path: {type: PathPrefix, value: /}
          headers:
            - {type: RegularExpression, name: Cookie, value: (?:.*; *)?beta=never(?:;.*)?}
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Real-IP, value: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT%"}]}
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: Strict-Transport-Security, value: max-age=31536000; includeSubDomains}]
      backendRefs: [{group: "", kind: Service, name: web, port: 80, weight: 1}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web-redirect, namespace: shop}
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
      filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 308}}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: web-next, namespace: shop}
spec: {selector: {app: web-next}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: search, namespace: shop}
spec: {selector: {app: search}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: search-next, namespace: shop}
spec: {selector: {app: search-next}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: shop}
spec: {selector: {app: api}, ports: [{port: 80, targetPort: 8080}]}
---
apiVersion: v1
kind: Service
metadata: {name: api-next, namespace: shop}
spec: {selector: {app: api-next}, ports: [{port: 80, targetPort: 8080}]}
