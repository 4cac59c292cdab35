import { defineFindings } from '../../src/kit/dialect.ts';

export const albFindings = defineFindings({
  'load-balancer-rejected': {
    severity: 'blocker',
    message:
      'The controller cannot build this load balancer, and leaves it as it last was. That is not known, so all its rules are closed.',
    remedy: 'Correct the value, or fill in its placeholder.',
    explains: ['routing'],
    undecides: true,
  },
  'login-skipped-on-http': {
    severity: 'warning',
    message: 'An ALB checks logins and tokens on HTTPS only, so this rule is open to anyone over plain HTTP.',
    remedy: 'Redirect HTTP to HTTPS, or take the rule off the HTTP listener.',
  },
  'source-ip-falls-through': {
    severity: 'blocker',
    message:
      'Clients outside these addresses go on to a later rule. routeshift cannot route by address, so it takes them as refused.',
    remedy: 'Tell the two rules apart by a host, a path or a header, or give the later one to all clients.',
    undecides: true,
  },
  'listener-rule-unread': {
    severity: 'blocker',
    message: 'This part of a listener rule is not modelled, so the rule is missing from the result, or closed.',
    remedy: 'Write it in a plainer form, or move the rule by hand.',
    undecides: true,
  },
  'regex-anchors-assumed': {
    severity: 'warning',
    message: 'AWS does not say whether a regex must match the whole value. This one is taken to match any part.',
    remedy: 'Start it with ^ and end it with $.',
    undecides: true,
  },
  'acm-certificate-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'An ALB takes its certificates from ACM. If the controller finds none for one host, it builds nothing for the whole Gateway.',
    remedy:
      'Request or import a certificate for each host in ACM, or list the ARNs under aws-alb.certificates in routeshift.yaml.',
    explains: ['certificate'],
  },
  'acm-certificate-unknown': {
    severity: 'blocker',
    scope: 'estate',
    message:
      'An HTTPS port has no host by which to find a certificate in ACM, so the controller builds nothing for its Gateway.',
    remedy: "List a certificate's ARN under aws-alb.certificates in routeshift.yaml.",
    explains: ['certificate'],
  },
  'node-port-needed': {
    severity: 'blocker',
    message:
      'Instance targets need node ports, and this Service has none, so its targets are the addresses of its pods.',
    remedy: 'Make it a NodePort Service and convert again. If the VPC reaches its pods, waive this.',
  },
  'load-balancer-replaced': {
    severity: 'action',
    scope: 'estate',
    message:
      "A Gateway gets a load balancer of its own, with a new name and address. It cannot take over an Ingress's.",
    remedy: 'Apply the output, move DNS to the address of the Gateway, and only then delete the Ingresses.',
  },
  'load-balancer-name-left': {
    severity: 'info',
    message: 'This name stays with the old load balancer, since a new one must come up beside it.',
    remedy: 'Update whatever finds the load balancer by its name.',
  },
  'balancer-guard-widened': {
    severity: 'blocker',
    message: "An ALB has this guard for a whole port or load balancer, so another rule's now holds for this one too.",
    remedy: 'Give the guarded rules a host of their own.',
    explains: ['guard'],
  },
  'class-settings-apply': {
    severity: 'action',
    scope: 'estate',
    message: 'The GatewayClass has a LoadBalancerConfiguration of its own, which now holds for these rules too.',
    remedy: 'Check that its guards, certificates and attributes suit them, or use another class.',
    explains: ['guard', 'certificate', 'timeout'],
  },
  'aws-resource-needed': {
    severity: 'action',
    message: 'A guard now rests on a resource in AWS, whose contents the manifests do not show.',
    remedy: 'Before you move traffic, check that the resource refuses what the source did.',
    explains: ['refusal'],
  },
});
