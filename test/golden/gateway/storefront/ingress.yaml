# blocker https-only-closed (4): The target cannot keep plain HTTP away from a rule that takes HTTPS only, so the rule is closed.
#     input.yaml:61 HTTPRoute shop/storefront, spec.rules[2]
#     input.yaml:55 HTTPRoute shop/storefront, spec.rules[1]
#     and 2 more (--verbose lists all)
#     e.g. GET https://shop.example.com/?preview=1: forward to shop/web-next:80 as /?preview=1 -> no route
#     Make the controller redirect or refuse HTTP. A waiver in routeshift.yaml opens the rule without it.
# blocker backend-unsupported: The target cannot send requests where this rule does. A plain Ingress takes one backend for a rule, so the heaviest get all requests.
#     input.yaml:46 HTTPRoute shop/storefront, spec.rules[0]
#     e.g. POST https://shop.example.com/: forward to shop/web:80 95%, shop/web-next:80 5% as / -> no route
#     Change the backends to ones that the target can name, or choose another target.
# blocker match-unsupported: The target cannot express this match, so its requests go to another rule or to none. A plain Ingress cannot match on a header.
#     input.yaml:55 HTTPRoute shop/storefront: shop.example.com/ (prefix, header X-Preview=1)
#     Rewrite it with plain hosts and paths, or choose a class that has the feature.
# blocker match-unsupported: The target cannot express this match, so its requests go to another rule or to none. A plain Ingress cannot match on a method.
#     input.yaml:55 HTTPRoute shop/storefront: shop.example.com/ (prefix, method GET, query preview=1)
#     Rewrite it with plain hosts and paths, or choose a class that has the feature.
# blocker redirect-unsupported: The target cannot send this redirect, so the rule is closed. A plain Ingress has no redirects.
#     input.yaml:76 HTTPRoute shop/storefront, spec.rules[3]
#     e.g. GET https://shop.example.com/basket: 308 redirect to https://shop.example.com/cart -> no route
#     Redirect in the application, or choose a class that has redirects.
# action certificate-still-owned: In the old cluster, each Certificate that cert-manager made from an annotation belongs to the annotated object, and is deleted with it.
#     If the output goes to that cluster, delete the old objects with kubectl delete --cascade=orphan, or apply the output again afterwards.
# warning header-edit-lost (3): The target cannot make this change to a header. A plain Ingress cannot edit headers.
#     input.yaml:70 HTTPRoute shop/storefront: add X-Via
#     input.yaml:50 HTTPRoute shop/storefront: set Strict-Transport-Security
#     input.yaml:51 HTTPRoute shop/storefront: remove Server
#     Make the change in the application.
# warning setting-lost (2): A setting has no counterpart on the target. Only the source platform has it.
#     input.yaml:11 Gateway shop/edge: addresses
#     input.yaml:13 Gateway shop/edge: infrastructure
#     Check that the application works without it, or configure it outside these manifests.
# info certificate-written: This annotation kept a Secret issued. A cert-manager Certificate in the output now does.
#     input.yaml:8 Gateway shop/edge: Secret shop/shop-tls
# info metadata-not-carried: This metadata belongs to an object that has no counterpart in the output.
#     input.yaml:4 Gateway shop/edge: cert-manager.io/cluster-issuer
# info controller-unseen: The input lacks the ingress controller, whose settings and Service may guard every host. It was read as having its defaults.
# Verdict: different: 5 differences in routing or guards on 1 host (5 traffic-dropped)
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop-tls
  namespace: shop
spec:
  secretName: shop-tls
  issuerRef:
    name: public-acme
    kind: ClusterIssuer
    group: cert-manager.io
  dnsNames:
    - shop.example.com
