# blocker allow-list-closed: The target does not carry this allow list, so the rule is closed and refuses every client. Azure does this only in a WAF policy, and none is named.
#     input.yaml:41 HTTPRoute shop/shop: needs a Block rule on RemoteAddr with a negated IPMatch of 192.0.2.0/24 2001:db8::/32
#     e.g. GET https://shop.example.com/partners: forward to shop/partners:80 as /partners behind allow list 192.0.2.0/24 2001:db8::/32 -> error (no backend)
#     Create a WAF policy in Prevention mode with that rule, and name it: --set azure.wafPolicy=ID, or --set azure.wafPolicies.NAMESPACE/NAME=ID for one object.
# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. Azure does this only in a WAF policy, and none is named.
#     input.yaml:59 HTTPRoute shop/staff: needs the rules of firewall policy owasp-rules
#     e.g. GET https://staff.example.com/: denied by Identity-Aware Proxy -> error (no backend)
#     Create a WAF policy in Prevention mode with that rule, and name it: --set azure.wafPolicy=ID, or --set azure.wafPolicies.NAMESPACE/NAME=ID for one object.
# blocker guard-closed: The target does not carry this guard, so the rule is closed and refuses every client. It is a vendor-specific or unknown guard.
#     input.yaml:59 HTTPRoute shop/staff: Identity-Aware Proxy of GCPBackendPolicy staff
#     Put the same check in the application or in front of it. A waiver in routeshift.yaml opens the rule without it.
# blocker certificate-stalls-gateway: A listener names a Secret that cannot serve. On this target that stops the whole Gateway, with its other apps. It is the placeholder for the source's default certificate.
#     Name a Secret that exists: --set defaultCertificate=NAMESPACE/NAME. Or add Secret shop/default-certificate to the input.
# action certificate-needed (2): A certificate of the source is not in the manifests, and HTTPS fails until the target has one. Only the source platform holds it, so the default certificate stands in.
#     input.yaml:8 Gateway shop/public: Secret shop/default-certificate, for shop.example.com
#     input.yaml:8 Gateway shop/public: Secret shop/default-certificate, for staff.example.com
#     Create the TLS Secret that is named, or name one that exists: --set defaultCertificate=NAMESPACE/NAME.
# action alb-binding-needed: A Gateway serves nothing until it is bound to an Application Gateway for Containers, so it names a placeholder.
#     input.yaml:2 Gateway shop/public
#     Name it: --set azure.albName=NAME --set azure.albNamespace=NAMESPACE, or --set azure.albId=ID --set azure.frontend=NAME. To have one created: --set azure.subnetId=ID.
# warning setting-lost (4): A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:22 GCPGatewayPolicy shop/modern-tls: SSL policy
#     input.yaml:11 Gateway shop/public: addresses
#     and 2 more (--verbose lists all)
#     Check that the application works without it, or configure it outside these manifests.
# warning header-edit-lost: The target cannot make this change to a header. Azure ALB Controller 1.10 cannot compute this value, so the header is removed.
#     input.yaml:47 HTTPRoute shop/shop: set X-Client-Region
#     e.g. GET https://shop.example.com/: set x-client-region -> remove x-client-region
#     Make the change in the application.
# warning setting-lost: A setting has no counterpart on the target. It is the access logging.
#     input.yaml:70 GCPBackendPolicy shop/web-backend: was 25% of requests
#     e.g. GET https://shop.example.com/: 25% of requests -> not set
#     Check that the application works without it, or configure it outside these manifests.
# warning setting-lost: A setting has no counterpart on the target. It is the connection draining.
#     input.yaml:68 GCPBackendPolicy shop/web-backend: was 45s
#     e.g. GET https://shop.example.com/: 45s -> not set
#     Check that the application works without it, or configure it outside these manifests.
# info default-differs: A default changes. The target sets it for a whole rule, so the first backend's holds for all.
# undecided: A setting has no counterpart on the target.
#     input.yaml:11 Gateway shop/public, spec.addresses
#     and 3 more (--verbose lists all)
# undecided: The input does not show whether a certificate that a cloud holds is the same.
#     input.yaml:15 Gateway shop/public, spec.listeners[1]
# Verdict: different: 3 differences in routing or guards on 2 hosts (2 traffic-dropped, 1 target-changed); 4 settings differ; not all could be compared
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: public
  namespace: shop
  annotations:
    alb.networking.azure.io/alb-name: choose-a-load-balancer
    alb.networking.azure.io/alb-namespace: shop
spec:
  gatewayClassName: azure-alb-external
  listeners:
    - name: http
      protocol: HTTP
      port: 80
      allowedRoutes:
        namespaces:
          from: Same
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        mode: Terminate
        certificateRefs:
          - group: ""
            kind: Secret
            name: default-certificate
      allowedRoutes:
        namespaces:
          from: Same
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: public
      sectionName: https
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier:
            remove:
              - X-Client-Region
      backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 9
        - group: ""
          kind: Service
          name: web-next
          port: 80
          weight: 1
---
apiVersion: alb.networking.azure.io/v1
kind: RoutePolicy
metadata:
  name: shop
  namespace: shop
spec:
  targetRef:
    group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: shop
  default:
    timeouts:
      routeTimeout: 60s
    sessionAffinity:
      affinityType: application-cookie
      cookieName: affinity
      cookieDuration: 3600s
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop-partners
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: public
      sectionName: https
  hostnames:
    - shop.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /partners
      backendRefs:
        - group: ""
          kind: Service
          name: routeshift-closed
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: staff
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: public
      sectionName: https
  hostnames:
    - staff.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      backendRefs:
        - group: ""
          kind: Service
          name: routeshift-closed
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: to-https
  namespace: shop
spec:
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: public
      sectionName: http
  hostnames:
    - shop.example.com
    - staff.example.com
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 301
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: web
  namespace: shop
spec:
  targetRef:
    group: ""
    kind: Service
    name: web
  default:
    interval: 10s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    port: 8081
    http:
      host: shop.example.com
      path: /ready
      match:
        body: ok
        statusCodes:
          - start: 200
            end: 200
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: web-next
  namespace: shop
spec:
  targetRef:
    group: ""
    kind: Service
    name: web-next
  default:
    interval: 15s
    timeout: 3s
    healthyThreshold: 1
    unhealthyThreshold: 3
    http:
      host: localhost
      path: /
      match:
        statusCodes:
          - start: 200
            end: 200
