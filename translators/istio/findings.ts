import { defineFindings } from '../../src/kit/dialect.ts';

export const istioFindings = defineFindings({
  'mesh-left-alone': {
    severity: 'info',
    message: 'This is for traffic inside the mesh. It is not converted, and must stay.',
    remedy: 'Nothing, while the apps stay in the mesh.',
    isUnmodelled: true,
  },
  'mesh-guards-pods': {
    severity: 'warning',
    scope: 'estate',
    message:
      "This guards pods in the mesh, and is not converted. It may refuse a new load balancer, which lacks the old gateway's identity.",
    remedy:
      'Keep it, and admit the new load balancer in it. If the apps leave the mesh, make the same check elsewhere.',
    isUnmodelled: true,
  },
  'filter-unread': {
    severity: 'warning',
    message: "This changes the gateway's proxy in a way that is not read. It counts as a guard on every rule there.",
    remedy: 'Carry over what it does by hand. If it refuses no request, waive the findings that close the rules.',
    isUnmodelled: true,
  },
  'tls-policy-rivalled': {
    severity: 'action',
    message:
      "A DestinationRule in the Gateway's namespace replaces this BackendTLSPolicy, so TLS may be lost. It is read as if both applied.",
    remedy: 'Put the TLS settings in the DestinationRule, or remove that.',
    undecides: true,
  },
  'destination-rule-stands': {
    severity: 'action',
    message:
      "Istio uses one trafficPolicy for a Service, and a DestinationRule in the cluster already has it. This route's TLS and balancing may not apply.",
    remedy: 'Before applying, merge the settings of the output into that DestinationRule.',
    explains: ['routing'],
  },
  'policy-covers-other-hosts': {
    severity: 'warning',
    message:
      'Istio cannot match a wildcard host that is sent with a port, so the policy for this rule covers every host of its listener but those in this input.',
    remedy: "Convert the Gateway's apps together, or add the hosts of others to the policy's notHosts.",
  },
  'preflight-refused': {
    severity: 'warning',
    message:
      'Istio asks for a token before it answers a CORS preflight, which has none. Pages of other origins cannot send this rule a token.',
    remedy: 'If the backend does nothing on OPTIONS, add notMethods: [OPTIONS] to the rule in the AuthorizationPolicy.',
  },
  'openshift-class-needed': {
    severity: 'action',
    scope: 'estate',
    message: 'OpenShift serves Gateway API only once a GatewayClass names its controller, and the input has none.',
    remedy:
      'Create the GatewayClass with controllerName: openshift.io/gateway-controller/v1. That installs Istio in openshift-ingress.',
  },
  'istio-gateway-missing': {
    severity: 'blocker',
    message:
      "A VirtualService's Gateway is not in the input, so its ports, certificates and checks of clients are unknown. It is taken to serve HTTPS, and to redirect HTTP there.",
    remedy: 'Add the Gateway to the input.',
    undecides: true,
  },
  'delegate-missing': {
    severity: 'blocker',
    message: 'The VirtualService that this route delegates to is not in the input, so its requests are refused.',
    remedy: 'Add that VirtualService to the input.',
    undecides: true,
  },
  'virtual-services-race': {
    severity: 'warning',
    message:
      'Two VirtualServices, or two routes with different host names, match the same requests. Istio tries the older one first, and the input does not show which that is, so their names decided.',
    remedy: 'Export them with their creationTimestamp, or merge them.',
    undecides: true,
  },
  'gateway-namespace-assumed': {
    severity: 'warning',
    scope: 'estate',
    message: "A credentialName is a Secret beside the gateway's pods, and the input does not show where those run.",
    remedy: "Check the Secret's namespace, or add the gateway's Deployment or Service to the input.",
  },
  'host-port-unguarded': {
    severity: 'warning',
    message:
      'Istio routes a Host header with any port, but a policy compares the port too. A client that adds or drops one is not refused by this rule. It is read as if it were.',
    remedy: 'List each host as HOST and as HOST:*. A wildcard has no such form.',
    isUnmodelled: true,
  },
  'gateway-policy-closed': {
    severity: 'blocker',
    message:
      "Istio guards a whole Gateway, and its policies cannot tell this rule's requests from another's. The rule is closed and refuses every client.",
    remedy:
      'Give the rule a host of its own, with no wildcard. A waiver in routeshift.yaml opens the rule without its guard.',
    explains: ['routing'],
    waiverOpens: true,
  },
  'tokens-checked-for-host': {
    severity: 'warning',
    message:
      'Istio checks tokens for a whole Gateway. This rule needs none, but now refuses a request whose token is not valid for the JWT check beside it.',
    remedy: 'If its clients send tokens of another issuer, give it a host of its own.',
    explains: ['guard'],
  },
  'standing-policy-applies': {
    severity: 'action',
    message: 'A policy that is already in the cluster applies to the new Gateway too, and may refuse requests.',
    remedy: "Check that it admits these routes' clients.",
    explains: ['routing'],
  },
  'gateway-allowed': {
    severity: 'info',
    message:
      "This denies by default, so the new Gateway has an ALLOW policy for every request. Its routes' guards are in DENY policies, which come first.",
    remedy: 'Nothing. A route that is attached to the Gateway later needs a DENY policy for its own guards.',
  },
  'backend-refuses-gateway': {
    severity: 'action',
    message: "A backend's policies do not admit the new Gateway's identity in the mesh, so its pods will answer 403.",
    remedy: 'Before moving traffic, add the principal that is named to the sources of this policy.',
    undecides: true,
  },
  'client-address-hidden': {
    severity: 'action',
    scope: 'estate',
    message:
      "An allow list tests the address that connects to the Gateway's pods. Unless their Service keeps the client's, that is a node's, which a private range may admit.",
    remedy:
      "Set externalTrafficPolicy: Local on the Gateway's Service, under service in the ConfigMap of its parametersRef.",
  },
  'internal-annotation-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      "The input does not show how this cluster gives a private address, so Istio's Service for the private Gateway is of type ClusterIP, which only the cluster can reach.",
    remedy: 'Name the annotation of an internal load balancer, with --set istio.privateAnnotations.KEY=VALUE.',
  },
});
