import { defineFindings } from '../../src/kit/dialect.ts';

export const agicFindings = defineFindings({
  'agic-firewall-unknown': {
    severity: 'warning',
    scope: 'estate',
    message:
      'No manifest shows whether the Application Gateway has a WAF policy of its own, or a network security group. It was read as having neither.',
    remedy:
      'Look in Azure, and say: --set agic.wafPolicy=ID, or --set agic.wafPolicy=none. Copy a security group by hand.',
  },
  'agic-listener-order-unknown': {
    severity: 'blocker',
    message:
      'Two listeners take the same host, and AGIC may try the other first. The more specific was read as the first; if the other has guards, it is treated as guarded.',
    remedy:
      "Compare the priorities of the gateway's rules in Azure. If this Ingress is meant to serve the host, waive this in routeshift.yaml; otherwise take the host out of it.",
    waiverOpens: true,
    undecides: true,
  },
  'agic-change-refused': {
    severity: 'warning',
    message:
      'The Application Gateway refuses this, and every other change while it exists, so it may serve older rules.',
    remedy: "Look for the error in AGIC's log, and compare the input with the gateway's rules in Azure.",
    undecides: true,
  },
  'agic-class-doubtful': {
    severity: 'warning',
    message: 'AGIC may not take this Ingress. It was read as served, so the output serves it.',
    remedy:
      'If it is served today, add the controller or its IngressClass to the input. If it is not, leave the Ingress out.',
  },
  'agic-host-pattern-skipped': {
    severity: 'blocker',
    message: 'Only Application Gateway has a ? or a * inside a host name, so the output does not serve these hosts.',
    remedy: 'List the hosts themselves, or write *.DOMAIN.',
    undecides: true,
  },
  'agic-target-prohibited': {
    severity: 'action',
    message:
      'The Application Gateway serves this target by rules that are not in the cluster, so the output does not serve it.',
    remedy: 'Move those rules by hand, or keep the Application Gateway for them.',
    undecides: true,
  },
  'agic-probe-incomplete': {
    severity: 'warning',
    message:
      "The health probe's path comes from the pods' own probe, which the input does not show. Only a TCP connect is carried.",
    remedy: 'Add the Service and its workload to the input, or write health-probe-path.',
    undecides: true,
  },
});
