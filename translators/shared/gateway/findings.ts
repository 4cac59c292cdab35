import { defineFindings } from '../../../src/kit/dialect.ts';

export const gatewayFindings = defineFindings({
  'gateway-missing': {
    severity: 'warning',
    message:
      "A route's Gateway is not in the input. It is taken to admit the route, on ports 80 and 443 as the listener's name suggests.",
    remedy: 'Add the Gateway to the input.',
  },
  'namespace-labels-unknown': {
    severity: 'warning',
    message:
      "A listener admits routes by their Namespace's labels, which the input does not show. The route is taken to be admitted.",
    remedy: 'Add the Namespace to the input.',
  },
  'route-not-attached': {
    severity: 'warning',
    message: 'No listener of this parent takes the route, so it serves nothing there.',
    remedy: 'Correct the parentRef, the hostnames, or the allowedRoutes of the listener.',
  },
  'listener-invalid': {
    severity: 'warning',
    message: 'A listener cannot be served, so the routes on it get no requests.',
    remedy: 'Correct the listener.',
  },
  'controller-rejects': {
    severity: 'blocker',
    message: 'The API server accepts this, but the controller does not, so the requests that it applies to fail.',
    remedy: 'Correct the field, or what it names.',
    explains: ['routing'],
  },
  'policy-not-applied': {
    severity: 'warning',
    message: 'The controller does not apply this policy to the listener that it names.',
    remedy: 'Target the whole Gateway, or give the listener a port of its own.',
  },
  'policy-unattached': {
    severity: 'warning',
    message: 'This policy applies to no route in the input, so it is not converted.',
    remedy: 'Correct its target, or add the routes that it is for.',
  },
  'policy-may-not-apply': {
    severity: 'warning',
    message: 'This policy is read as applying to its target, but a cluster may not apply it.',
    remedy: "Correct its target's group, or merge the policies on one target into one.",
    undecides: true,
  },
  'gateway-class-needed': {
    severity: 'action',
    scope: 'estate',
    message: 'The input does not show which GatewayClass to use, so the Gateway names a placeholder.',
    remedy:
      'Name the class: --set gateway.class=NAME, or use a Gateway that exists: --set gateway.attachTo=NAMESPACE/NAME.',
  },
  'admission-narrowed': {
    severity: 'warning',
    message:
      'This listener admits routes of other namespaces, and the output has none for the same port and host that does.',
    remedy: 'Add the routes that attach to it to the input. If there are no others, say so with --complete.',
  },
  'gateway-split': {
    severity: 'action',
    scope: 'estate',
    message: 'A limit of the target puts some hosts on further Gateways, each with an address of its own.',
    remedy: "Point each host's DNS record at the Gateway that its route names.",
  },
  'certificate-on-several-listeners': {
    severity: 'warning',
    message:
      'Hosts of one certificate cannot share a listener. A browser that reuses its HTTP/2 connection may get 404 or 421 for the second host; Envoy Gateway turns HTTP/2 off instead.',
    remedy: 'Give each of these hosts a certificate that names no other, or turn HTTP/2 off on their listeners.',
  },
  'listener-taken': {
    severity: 'blocker',
    message:
      'An earlier run put this host on a listener that other hosts share. This rule needs another certificate, namespace or client check, so it is not served over HTTPS.',
    remedy: 'Convert all the apps of that certificate in one run.',
    explains: ['routing'],
  },
  'certificate-stalls-gateway': {
    severity: 'blocker',
    message:
      'A listener names a Secret that cannot serve. On this target that stops the whole Gateway, with its other apps.',
    remedy: 'Put a certificate and its key in the Secret, or name another.',
  },
  'secrets-must-exist': {
    severity: 'warning',
    scope: 'estate',
    message:
      'On this target one missing Secret stops the whole Gateway, with every app on it. The input does not show that all are there.',
    remedy: 'Before you apply the output, check each Secret that its listeners name: kubectl get secret.',
  },
  'gateway-owner-needed': {
    severity: 'action',
    scope: 'estate',
    message: 'The routes attach to a Gateway that routeshift does not write.',
    remedy: "Ask its owner to admit these namespaces, and to serve each host's certificate.",
    explains: ['certificate'],
  },
  'gateway-refuses-route': {
    severity: 'blocker',
    message: 'The named Gateway has no listener that takes this rule, so its requests are not served.',
    remedy: "Ask the Gateway's owner for a listener with this protocol and host that admits the namespace.",
    explains: ['routing'],
  },
  'dns-annotations-disagree': {
    severity: 'warning',
    message:
      'Another route for this host has other external-dns annotations. After the move, either may decide its DNS record.',
    remedy: 'Give every route of the host the same annotations.',
  },
  'secret-namespace-unknown': {
    severity: 'blocker',
    scope: 'estate',
    message: 'A Gateway must name the namespace of a certificate, and this object has none, so "default" is written.',
    remedy: 'Name the namespace: --set namespace=NAME.',
  },
  'routes-tie': {
    severity: 'action',
    message:
      'A request can meet the conditions of several of these routes. No guard depends on which takes it: the oldest does, then the first by name.',
    remedy: 'Create them together or in the order of the output, in which their names put the right one first.',
  },
  'cors-wildcard-left-out': {
    severity: 'blocker',
    message:
      'The * of this CORS origin stands for one label, and on the target for any number. It is left out, so its pages can read no response.',
    remedy:
      'List the origins in full. A waiver in routeshift.yaml writes the wildcard, which lets deeper names read too.',
    explains: ['cors'],
    waiverOpens: true,
  },
  'regex-implementation-specific': {
    severity: 'warning',
    message:
      'Gateway API leaves regexes to the implementation. This one is RE2, matches the whole path, and must rank above prefixes.',
    remedy: 'Check that against the implementation, or write no regexes: --set gateway.regex=false.',
  },
});
