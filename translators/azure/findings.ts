import { defineFindings } from '../../src/kit/dialect.ts';

const nameBinding =
  'Name it: --set azure.albName=NAME --set azure.albNamespace=NAMESPACE, or --set azure.albId=ID --set azure.frontend=NAME.';

export const azureFindings = defineFindings({
  'alb-binding-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'A Gateway serves nothing until it is bound to an Application Gateway for Containers, so it names a placeholder.',
    remedy: `${nameBinding} To have one created: --set azure.subnetId=ID.`,
  },
  'alb-binding-missing': {
    severity: 'warning',
    scope: 'estate',
    message: 'This names no Application Gateway for Containers in full, so the controller gives it no address.',
    remedy: 'Add the alb-name and alb-namespace annotations, or alb-id with a frontend.',
  },
  'alb-frontend-needed': {
    severity: 'action',
    scope: 'estate',
    message: 'Each Gateway needs a frontend of its own, and serves nothing until that exists.',
    remedy: 'Create the frontend that is named, or name one that exists: --set azure.frontend=NAME.',
  },
  'alb-resource-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'One Application Gateway for Containers cannot hold all these routes. Some Gateways name a further one, and serve nothing until it exists.',
    remedy:
      'Create each that is named, like the first and with an association of its own. A subnet needs 256 addresses for each resource in it.',
  },
  'private-link-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      "Azure's internal class is a preview with no address in your subnet: clients reach it through Private Link.",
    remedy: 'Create a private endpoint for the frontend, and point internal DNS at it.',
  },
  'waf-rule-needed': {
    severity: 'action',
    message: 'A WAF policy now stands for this guard, and lets every client in until it holds the rule that is given.',
    remedy: 'Before applying, create the rule in that policy and set the policy to Prevention mode.',
    explains: ['guard'],
  },
  'waf-policy-reused': {
    severity: 'action',
    message:
      "An Application Gateway's WAF policy now guards this route. Application Gateway for Containers takes only the rule set DRS 2.1, and a policy of its own subscription and region.",
    remedy:
      'Before applying, check that the policy qualifies. Otherwise make one that does, and name it: --set azure.wafPolicies.OLD_ID=NEW_ID.',
  },
  'waf-policy-shared': {
    severity: 'blocker',
    message:
      'One WAF policy is named for guards that differ, and would admit too many clients for some. Their rules are closed.',
    remedy:
      'Give each its own: --set azure.wafPolicies.NAMESPACE/NAME=ID. Or tie each WAF rule to its host and path, and waive this finding.',
    explains: ['routing'],
    waiverOpens: true,
  },
  'health-check-unknown': {
    severity: 'info',
    scope: 'platform',
    message:
      "Azure always probes, and the input does not show this Service's readiness probe. In its place GET / is sent, and a pod that fails it gets no requests.",
    remedy: 'Add the Service and its Deployment to the input.',
  },
  'health-check-needs-tls': {
    severity: 'warning',
    message: 'Azure probes over TLS only where a BackendTLSPolicy applies, and none does, so it may refuse the check.',
    remedy: 'Add a BackendTLSPolicy for the Service, or probe a plain port.',
  },
  'service-policy-stays': {
    severity: 'warning',
    message:
      "The Service already has a policy of this kind. Azure takes only one, so it decides in place of the source's settings.",
    remedy: 'Check that it suits these routes, or remove it from the input and the cluster.',
  },
  'vendor-misspelling': {
    severity: 'warning',
    message: "This follows a mistake in Microsoft's examples. It was read as meant, but a cluster rejects or drops it.",
    remedy: 'Correct it, and check that the setting is wanted: it may have no effect today.',
    isMended: true,
  },
  'path-type-unverified': {
    severity: 'warning',
    message: 'Azure does not document how it matches an ImplementationSpecific path. It was read as Prefix.',
    remedy: 'Write Prefix or Exact.',
  },
  'mcp-route-skipped': {
    severity: 'blocker',
    message: 'An MCPRoute has no counterpart elsewhere and is not converted, so the output does not serve it.',
    remedy: 'Move it by hand.',
    undecides: true,
  },
});
