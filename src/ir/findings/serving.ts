// Findings about the objects beside the routes, which decide whether an app serves on the target.
import { defineFindings } from '../finding-types.ts';

export const servingFindings = defineFindings({
  'network-policy-written': {
    severity: 'info',
    message: 'This policy admits the old load balancer, so the output has one that admits the new to the same pods.',
    remedy: 'Remove the rule for the old load balancer once that is gone.',
  },
  'network-policy-refuses': {
    severity: 'action',
    message: "A network policy keeps the new load balancer from an app's pods.",
    remedy:
      'If the app is meant to be reached, a waiver in routeshift.yaml writes a policy that admits the new load balancer.',
  },
  'network-policy-opens': {
    severity: 'warning',
    message: "A network policy admits the new load balancer to an app's pods, and is not seen to admit the old one.",
    remedy: 'If the policy is meant to keep the app unreachable, narrow it or leave the route out.',
  },
  'network-policy-unchecked': {
    severity: 'info',
    message: 'This network policy may keep the new load balancer from an app, and was not evaluated.',
    remedy: "Check it against the new load balancer's pods or addresses.",
  },
  'network-policy-broad': {
    severity: 'warning',
    message:
      "The app's Service is not in the input, so the new NetworkPolicy opens all the pods and ports that the old rule does.",
    remedy: 'Add the Service to the input, and the policy is narrowed to its pods and port.',
  },
  'proxy-isolated': {
    severity: 'action',
    scope: 'estate',
    message: "This policy selects the new load balancer's own pods, and stops requests that the old one served.",
    remedy: "Add a NetworkPolicy that admits the clients to those pods, on the listeners' ports.",
  },
  'proxy-limit-lost': {
    severity: 'blocker',
    scope: 'estate',
    message:
      "This policy limits who reaches the old load balancer's own pods, and the new one would take other clients too. So its hosts are withheld.",
    remedy: 'Give the new load balancer the same limit. If that is not a NetworkPolicy in the input, waive this.',
  },
  'proxy-source-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'Network policies will refuse the new load balancer. The input does not show where it connects from, so none is written to admit it.',
    remedy:
      'Name the namespace of its pods: --set proxyNamespace=NAMESPACE. If it runs outside the cluster, set proxyRanges instead.',
  },
  'proxy-namespace-assumed': {
    severity: 'warning',
    scope: 'estate',
    message:
      "The input does not show where the new load balancer's pods run, and the new NetworkPolicies name a namespace.",
    remedy: 'Confirm or correct it: --set proxyNamespace=NAMESPACE.',
  },
  'certificate-written': {
    severity: 'info',
    message: 'This annotation kept a Secret issued. A cert-manager Certificate in the output now does.',
    remedy: 'Nothing, if cert-manager and the issuer are in the target cluster.',
  },
  'certificate-still-owned': {
    severity: 'action',
    scope: 'estate',
    message:
      'In the old cluster, each Certificate that cert-manager made from an annotation belongs to the annotated object, and is deleted with it.',
    remedy:
      'If the output goes to that cluster, delete the old objects with kubectl delete --cascade=orphan, or apply the output again afterwards.',
  },
  'certificate-not-written': {
    severity: 'action',
    message: 'An annotation asks cert-manager for a certificate, and no Certificate could be made of it.',
    remedy: 'Correct the annotation, or write the Certificate yourself.',
  },
  'issuer-annotation-idle': {
    severity: 'info',
    message: 'This annotation asks for no certificate that is served today, so no Certificate is written for it.',
    remedy: 'Nothing, unless the host was meant to have one.',
  },
  'issuers-disagree': {
    severity: 'warning',
    message:
      "Objects that share a Secret ask for different certificates. The Certificate follows the oldest one's annotations.",
    remedy: 'Give them the same annotations, or a Secret each.',
  },
  'issuer-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'Certificates come from an issuer that no annotation names, so their Certificates name the placeholder choose-an-issuer.',
    remedy:
      'Name a cert-manager issuer: --set defaultIssuer=ClusterIssuer/NAME. After --in-place, edit the Certificates.',
  },
  'issuer-unseen': {
    severity: 'warning',
    scope: 'estate',
    message:
      "The input does not show an issuer's solver. If it answers HTTP-01 challenges through the old load balancer, renewal will fail.",
    remedy: "Add the issuer's manifest, with its solvers, to the input.",
  },
  'solver-on-old-balancer': {
    severity: 'action',
    scope: 'estate',
    message: 'This HTTP-01 solver does not answer on the new load balancer, so renewal fails once DNS has moved.',
    remedy:
      'When DNS moves, give the issuer a solver for it. To have that written, convert with --set moveSolvers=true.',
  },
  'solver-moved': {
    severity: 'action',
    scope: 'estate',
    message: "The issuer in the output answers the moved hosts' HTTP-01 challenges on the new load balancer.",
    remedy: "Apply it when DNS moves. For a Gateway, turn on cert-manager's Gateway API support first.",
  },
  'solver-held-back': {
    severity: 'action',
    scope: 'estate',
    message: 'These hosts have an app that cannot move yet, so their HTTP-01 solver stays on the old load balancer.',
    remedy:
      'Settle what holds the app back, and run again before its DNS moves. If you move it by hand, move its solver too.',
  },
  'no-solver-for-host': {
    severity: 'action',
    message: "None of the issuer's solvers selects this host, so its certificate is not issued.",
    remedy: "Add the host's zone to a solver's selector.",
  },
  'challenge-unreachable': {
    severity: 'action',
    message: "The new load balancer will not pass on this host's HTTP-01 challenge, so renewal fails.",
    remedy: "Use a DNS-01 solver, or give the host a listener on port 80 that admits the Certificate's namespace.",
  },
  'service-certificate-needed': {
    severity: 'action',
    message:
      "The old cluster's CA issues this Service's certificate. Without it the Secret is never made, and pods that mount it cannot start.",
    remedy: 'Name a cert-manager CA issuer to write Certificates for: --set serviceIssuer=ClusterIssuer/NAME.',
  },
  'certificate-covers-host': {
    severity: 'info',
    message: 'The certificate that these hosts get names them.',
    remedy: 'Nothing.',
  },
  'certificate-misses-host': {
    severity: 'action',
    message: 'The certificate that this host gets does not name it, so clients refuse the connection.',
    remedy: 'Add the host to that certificate, or give the host one of its own.',
  },
  'certificate-never-matched': {
    severity: 'info',
    message: 'The certificate that this host gets does not name it, as is so today.',
    remedy: 'Nothing, if a proxy in front ends TLS. Otherwise give the host a certificate of its own.',
  },
  'certificate-names-unseen': {
    severity: 'info',
    message: 'The input does not show which hosts the default certificate names.',
    remedy: 'Add its Secret or its Certificate to the input, and each host is checked against it.',
  },
  'replaced-object-named': {
    severity: 'action',
    message: 'This names a routing object that the output replaces with another.',
    remedy: 'Point it at the new object or at the host, or remove it with the old object.',
  },
  'replaced-kind-watched': {
    severity: 'action',
    scope: 'estate',
    message:
      'This finds its targets among objects of a kind that the output replaces, and will miss the converted apps.',
    remedy: 'Have it read the new kind too, or list the hosts, before the old objects are removed.',
  },
  'platform-dependence': {
    severity: 'action',
    message: 'This relies on something that the old platform supplies.',
    remedy: 'Replace it before traffic moves.',
  },
  'old-host-in-use': {
    severity: 'action',
    message: 'This still holds a host that the `hosts` setting renames.',
    remedy: 'Change it to the new name when DNS moves.',
  },
  'old-domain-in-use': {
    severity: 'info',
    message: 'This holds a name that the `hosts` setting would rename, and that no rule in the input has.',
    remedy: 'Change it too, if that host moves in another run.',
  },
  'host-cannot-move': {
    severity: 'action',
    message: "This host is a name for the old load balancer's address, so its DNS cannot be pointed at the new one.",
    remedy: 'Rename it: --set hosts.OLD=NEW. If the new load balancer takes over that address, waive this.',
  },
  'lost-header-in-use': {
    severity: 'warning',
    message:
      'This names a header that the old load balancer sets and the new one is not known to. It will be absent, or be whatever a client sends.',
    remedy: 'Read Host, X-Forwarded-Proto or the end of X-Forwarded-For instead, or set the header on the route.',
  },
  'proxy-not-trusted': {
    severity: 'warning',
    message:
      "This trusts X-Forwarded-For as the old load balancer sends it, so the app will take another address for the client's.",
    remedy: 'Change it to fit the new load balancer.',
  },
  'proxy-trust-unchecked': {
    severity: 'info',
    message:
      'This says whose X-Forwarded-For the app trusts, and the input does not show that it fits the new load balancer.',
    remedy: 'Check it against the new load balancer.',
  },
  'proxy-headers-differ': {
    severity: 'info',
    scope: 'platform',
    message: 'The old load balancer sets headers on every request that the new one is not known to set.',
    remedy: 'Check that no application reads them: a client could now send its own.',
  },
});
