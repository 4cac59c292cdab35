# blocker allow-list-closed: The target does not carry this allow list, so the rule is closed and refuses every client. Azure does this only in a WAF policy, and none is named.
#     input.yaml:65 Ingress shop/back-office: needs a Block rule on RemoteAddr with a negated IPMatch of 192.0.2.77/32 198.51.100.0/25 203.0.113.10/31 203.0.113.12/30 203.0.113.16/30 203.0.113.20/32
#     e.g. GET https://shop.example.com/admin from 198.51.100.1: forward to shop/admin:80 as /admin behind allow list 192.0.2.77/32 198.51.100.0/25 203.0.113.10/31 203.0.113.12/30 203.0.113.16/30 203.0.113.20/32 -> error (no backend)
#     Create a WAF policy in Prevention mode with that rule, and name it: --set azure.wafPolicy=ID, or --set azure.wafPolicies.NAMESPACE/NAME=ID for one object.
# action alb-binding-needed: A Gateway serves nothing until it is bound to an Application Gateway for Containers, so it names a placeholder.
#     Name it: --set azure.albName=NAME --set azure.albNamespace=NAMESPACE, or --set azure.albId=ID --set azure.frontend=NAME. To have one created: --set azure.subnetId=ID.
# action certificate-still-owned: In the old cluster, each Certificate that cert-manager made from an annotation belongs to the annotated object, and is deleted with it.
#     If the output goes to that cluster, delete the old objects with kubectl delete --cascade=orphan, or apply the output again afterwards.
# action exposure-needed: The input does not show whether these apps are on the internet, so the Gateway names a placeholder class and cannot come up.
#     Say which: --set exposure=public, or --set exposure=private.
# warning issuer-unseen: The input does not show an issuer's solver. If it answers HTTP-01 challenges through the old load balancer, renewal will fail. It is that of ClusterIssuer public-acme.
#     Add the issuer's manifest, with its solvers, to the input.
# info default-timeout-differs (4): The source's default timeout works differently on the target. Azure cuts a response after 60 seconds, even while it streams.
# info health-check-unknown (4): Azure always probes, and the input does not show this Service's readiness probe. In its place GET / is sent, and a pod that fails it gets no requests.
# info certificate-written: This annotation kept a Secret issued. A cert-manager Certificate in the output now does.
#     input.yaml:11 Ingress shop/storefront: Secret shop/shop-tls
# info ncp-redirect-status-assumed: The status with which NCP redirects to HTTPS is not documented. 302 is assumed.
#     input.yaml:10 Ingress shop/storefront, metadata.annotations["ncp/http-redirect"]
# Verdict: different: 1 difference in routing or guards on 1 host (1 traffic-dropped); 2 settings differ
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
  name: back-office
  namespace: shop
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
            value: /admin
      backendRefs:
        - group: ""
          kind: Service
          name: routeshift-closed
          port: 80
          weight: 1
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: cart
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
spec:
  targetRef:
    group: ""
    kind: Service
    name: cart
  default:
    interval: 30s
    timeout: 30s
    healthyThreshold: 1
    unhealthyThreshold: 3
    http:
      host: localhost
      path: /
      match:
        statusCodes:
          - start: 200
            end: 499
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: media
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
spec:
  targetRef:
    group: ""
    kind: Service
    name: media
  default:
    interval: 30s
    timeout: 30s
    healthyThreshold: 1
    unhealthyThreshold: 3
    http:
      host: localhost
      path: /
      match:
        statusCodes:
          - start: 200
            end: 499
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop-tls
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
spec:
  secretName: shop-tls
  issuerRef:
    name: public-acme
    kind: ClusterIssuer
    group: cert-manager.io
  dnsNames:
    - shop.example.com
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
  labels:
    app.kubernetes.io/part-of: shop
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
        - path:
            type: Exact
            value: /media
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
      backendRefs:
        - group: ""
          kind: Service
          name: cart
          port: 80
          weight: 1
    - matches:
        - path:
            type: Exact
            value: /healthz
      backendRefs:
        - group: ""
          kind: Service
          name: web
          port: 80
          weight: 1
    - matches:
        - path:
            type: PathPrefix
            value: /media
      backendRefs:
        - group: ""
          kind: Service
          name: media
          port: 80
          weight: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: storefront-redirect
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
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
        - path:
            type: PathPrefix
            value: /cart
        - path:
            type: Exact
            value: /healthz
        - path:
            type: Exact
            value: /media
        - path:
            type: PathPrefix
            value: /media
      filters:
        - type: RequestRedirect
          requestRedirect:
            scheme: https
            statusCode: 302
---
apiVersion: alb.networking.azure.io/v1
kind: HealthCheckPolicy
metadata:
  name: web
  namespace: shop
  labels:
    app.kubernetes.io/part-of: shop
spec:
  targetRef:
    group: ""
    kind: Service
    name: web
  default:
    interval: 30s
    timeout: 30s
    healthyThreshold: 1
    unhealthyThreshold: 3
    http:
      host: localhost
      path: /
      match:
        statusCodes:
          - start: 200
            end: 499
