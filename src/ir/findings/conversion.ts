// Findings about what a target cannot carry, in any dialect.
import { defineFindings } from '../finding-types.ts';

const orWaive = 'A waiver in routeshift.yaml opens the rule without it.';
const closesGuard = { severity: 'blocker', explains: ['routing', 'guard'], waiverOpens: true } as const;

export const conversionFindings = defineFindings({
  'allow-list-closed': {
    ...closesGuard,
    message: 'The target does not carry this allow list, so the rule is closed and refuses every client.',
    remedy: `Choose a target that filters by address. ${orWaive}`,
  },
  'rate-limit-closed': {
    ...closesGuard,
    message: 'The target does not carry this rate limit, so the rule is closed and refuses every client.',
    remedy: `Limit the rate in the application or in front of it. ${orWaive}`,
  },
  'guard-closed': {
    ...closesGuard,
    message: 'The target does not carry this guard, so the rule is closed and refuses every client.',
    remedy: `Put the same check in the application or in front of it. ${orWaive}`,
  },
  'private-address-closed': {
    ...closesGuard,
    message: 'The source has a private address, and the target would give it a public one, so the rule is closed.',
    remedy: `Choose a target or a class with a private address. ${orWaive}`,
  },
  'trusted-proxy-closed': {
    ...closesGuard,
    message:
      'The allow list tests the address that a proxy in front reports. The target would test the proxy itself, so the rule is closed.',
    remedy:
      'If clients will reach the new load balancer directly, a waiver in routeshift.yaml opens the rule with its list.',
  },
  'unread-input-closed': {
    ...closesGuard,
    message: 'Input that was not read may guard this host, so its rules are closed.',
    remedy: `Settle the finding on that input. ${orWaive}`,
  },
  'path-bypass-closed': {
    ...closesGuard,
    message:
      'The target matches paths as they are sent, so another spelling of a guarded path would reach the same pods through this rule. It is closed.',
    remedy:
      'Give both rules the guard, or the guarded path a Service of its own. If the application takes no such spelling, a waiver in routeshift.yaml opens the rule.',
  },
  'path-bypass-unknown': {
    severity: 'warning',
    message:
      'Another spelling of this guarded path, such as //a or /%61 for /a, may reach the same pods through an open rule. It is not known whether both platforms treat it alike.',
    remedy: 'Run the smoke test of verify --script, which tries those spellings, or give both rules the guard.',
  },
  'normalisation-differs': {
    severity: 'info',
    scope: 'platform',
    message: 'The platforms differ in what they do to //, .. and %61 in a path.',
    remedy: 'Nothing, unless clients send such paths.',
  },
  'forwarded-headers-differ': {
    severity: 'warning',
    scope: 'platform',
    message: "The source replaces a client's own X-Forwarded headers. The target may pass them on, or add to them.",
    remedy: 'Make applications that trust X-Forwarded-For read it from the end, and not trust X-Forwarded-Host.',
  },
  'proxy-header-lost': {
    severity: 'warning',
    scope: 'platform',
    message: 'The source sets a header on every request by itself, and the target does not.',
    remedy: 'Check that no application needs it. In place of X-Real-IP, read X-Forwarded-For from the end.',
  },
  'exposure-needed': {
    severity: 'action',
    scope: 'estate',
    message:
      'The input does not show whether these apps are on the internet, so the Gateway names a placeholder class and cannot come up.',
    remedy: 'Say which: --set exposure=public, or --set exposure=private.',
  },
  'gateway-now-internal': {
    severity: 'warning',
    scope: 'estate',
    message: 'The class is internal, so clients outside its network no longer reach these rules.',
    remedy: 'Nothing, if the source was private too. Otherwise choose an external class or Gateway.',
    explains: ['guard', 'refusal'],
  },
  'https-only-closed': {
    severity: 'blocker',
    message: 'The target cannot keep plain HTTP away from a rule that takes HTTPS only, so the rule is closed.',
    remedy: `Make the controller redirect or refuse HTTP. ${orWaive}`,
    explains: ['routing', 'tls'],
    waiverOpens: true,
  },
  'backend-tls-closed': {
    severity: 'blocker',
    message: 'The target cannot protect the connection to the backend as the source does, so the rule is closed.',
    remedy: `Choose a target that re-encrypts and verifies. ${orWaive}`,
    explains: ['routing', 'tls'],
    waiverOpens: true,
  },
  'passthrough-unsupported': {
    severity: 'blocker',
    message: 'The target cannot pass TLS through, so HTTPS requests for this host are not served.',
    remedy: 'Expose the Service with type LoadBalancer, re-encrypt instead, or choose a class that has passthrough.',
    explains: ['routing'],
  },
  'fall-through-closed': {
    severity: 'blocker',
    message:
      'The target cannot match all that this protected rule does, so the rules that those requests would reach are closed.',
    remedy: 'Give the rule a plain path or a host of its own. A waiver lets those requests fall through.',
    explains: ['routing', 'guard', 'tls'],
    waiverOpens: true,
  },
  'rule-withheld': {
    severity: 'blocker',
    message: 'Requests that a closed rule must refuse would reach this rule instead, so it is withheld too.',
    remedy: 'Settle the blocker on the rule that is named.',
    explains: ['routing'],
  },
  'host-withheld': {
    severity: 'blocker',
    message: 'The output would have served requests that a guard refuses, so nothing is written for this host.',
    remedy: 'Give the guarded rule a host of its own, or a match that the target can express.',
    explains: ['routing'],
  },
  'service-port-unknown': {
    severity: 'blocker',
    message: 'The input does not show which port of the Service is meant. None is guessed, so the rule is closed.',
    remedy: 'Add the Service to the input, or give its port: --set services.NAMESPACE/NAME.PORTNAME=NUMBER.',
    explains: ['routing'],
  },
  'backend-unsupported': {
    severity: 'blocker',
    message: 'The target cannot send requests where this rule does.',
    remedy: 'Change the backends to ones that the target can name, or choose another target.',
    explains: ['routing'],
  },
  'backend-reach-unknown': {
    severity: 'action',
    message: 'No source says that the target can send requests to this kind of backend.',
    remedy: 'Try it before moving traffic. If it fails, run a proxy to it in the cluster.',
  },
  'service-copy-impossible': {
    severity: 'blocker',
    message: 'Rules need different policies on one Service, which cannot be copied, so this rule is closed.',
    remedy: 'Add the Service, with its selector, to the input, or give each rule its own Service.',
    explains: ['routing'],
  },
  'service-copied': {
    severity: 'info',
    message: 'The target attaches policies to Services, so a rule that needs its own uses a copy with the same pods.',
    remedy: 'Keep the selector and ports of the copy in step with the original.',
  },
  'rule-moved': {
    severity: 'warning',
    message: 'The rule moves to another namespace.',
    remedy: 'Apply the object with the rights of that namespace.',
  },
  'match-unsupported': {
    severity: 'blocker',
    message: 'The target cannot express this match, so its requests go to another rule or to none.',
    remedy: 'Rewrite it with plain hosts and paths, or choose a class that has the feature.',
    explains: ['routing'],
  },
  'match-narrowed': {
    severity: 'warning',
    message: 'The nearest match on the target takes fewer requests; the rest go to another rule or to none.',
    remedy: 'If clients send such requests, add rules for them.',
    explains: ['routing'],
  },
  'match-widened': {
    severity: 'warning',
    message: "The nearest match on the target takes more requests, which now reach this rule's backend.",
    remedy: 'Check that the backend may receive them.',
    explains: ['exposed', 'refusal'],
  },
  'order-lost': {
    severity: 'blocker',
    message: 'The target ranks an overlapping rule above this one, and cannot be told otherwise.',
    remedy: 'Change the matches so that they do not overlap.',
    explains: ['routing'],
  },
  'listener-unsupported': {
    severity: 'blocker',
    message: 'The target cannot listen on this port, so its requests are not served.',
    remedy: 'Move the rules to port 80 for HTTP or 443 for HTTPS.',
    explains: ['routing'],
  },
  'listeners-assumed': {
    severity: 'blocker',
    message:
      "The source's load balancer is not in the input, so the schemes of these rules are a guess. One that may be for HTTPS only is kept off plain HTTP.",
    remedy: 'Add the object that the routes attach to. A waiver in routeshift.yaml serves them on both schemes.',
    explains: ['routing'],
  },
  'balancers-merged': {
    severity: 'warning',
    scope: 'estate',
    message: 'Several load balancers become one, so each answers for the hosts of the others.',
    remedy: 'Convert them one at a time if they must stay apart.',
    explains: ['routing'],
  },
  'host-conflict': {
    severity: 'blocker',
    message: 'Two load balancers that become one both serve this match, and only one keeps it.',
    remedy: 'Convert them one at a time, or give them different hosts.',
    explains: ['routing'],
  },
  'shared-host-closed': {
    severity: 'blocker',
    message:
      'Two load balancers that become one have this host, and one serves what the other guards, refuses or keeps to HTTPS. The stricter rule takes those requests, or they are refused.',
    remedy: 'Convert them one at a time, or give them different hosts. A waiver leaves the requests to the laxer rule.',
    explains: ['routing', 'guard', 'tls'],
    waiverOpens: true,
  },
  'rewrite-unsupported': {
    severity: 'blocker',
    message: 'The target cannot rewrite the request in this way, so the rule is closed.',
    remedy: 'Make the backend accept the request as it is sent. A waiver then opens the rule without the rewrite.',
    explains: ['routing'],
  },
  'rewrite-approximated': {
    severity: 'warning',
    message:
      'The target joins a rewritten prefix to the rest of the path with exactly one slash, and the source does not.',
    remedy: 'Check that the backend accepts the new path.',
    explains: ['path'],
  },
  'redirect-unsupported': {
    severity: 'blocker',
    message: 'The target cannot send this redirect, so the rule is closed.',
    remedy: 'Redirect in the application, or choose a class that has redirects.',
    explains: ['routing'],
  },
  'redirect-changed': {
    severity: 'warning',
    message: 'The redirect is not quite the same on the target.',
    remedy: 'Check the clients that depend on it.',
    explains: ['redirect'],
  },
  'direct-response-lost': {
    severity: 'blocker',
    message: 'The proxy answers this rule itself, and the target cannot send that answer, so the rule fails.',
    remedy: 'Serve the answer from an application.',
    explains: ['routing'],
    undecides: true,
  },
  'refusal-changed': {
    severity: 'info',
    message: 'Requests that fail today still fail, with another status.',
    remedy: 'Nothing, unless a client or a monitor reads the status.',
    explains: ['refusal'],
  },
  'header-edit-lost': {
    severity: 'warning',
    message: 'The target cannot make this change to a header.',
    remedy: 'Make the change in the application.',
    explains: ['headers'],
  },
  'setting-lost': {
    severity: 'warning',
    message: 'A setting has no counterpart on the target.',
    remedy: 'Check that the application works without it, or configure it outside these manifests.',
  },
  'setting-approximated': {
    severity: 'warning',
    message: 'The target has only a near counterpart of a setting.',
    remedy: 'Check that the application works with the new value.',
  },
  'default-differs': {
    severity: 'info',
    scope: 'platform',
    message: 'A default changes.',
    remedy: 'If an app relies on the old default, write it on that app, or provide it outside these manifests.',
    formerCodes: ['setting-lost', 'setting-approximated', 'redirect-changed'],
  },
  'timeout-now-deadline': {
    severity: 'warning',
    message:
      'The source limits silences, and the target limits the whole response: a longer download or stream is cut.',
    remedy: 'Raise the timeout of rules that stream.',
    explains: ['deadline'],
  },
  'timeout-now-idle': {
    severity: 'info',
    message:
      'The source limits the whole response, and the target only its silences: a slow response is no longer cut.',
    remedy: 'Nothing, unless a client relies on being cut off.',
    explains: ['deadline'],
  },
  'default-timeout-differs': {
    severity: 'info',
    scope: 'platform',
    message: "The source's default timeout works differently on the target.",
    remedy: 'Write a timeout on rules that stream or answer slowly.',
    explains: ['deadline'],
  },
  'certificate-needed': {
    severity: 'action',
    message: 'A certificate of the source is not in the manifests, and HTTPS fails until the target has one.',
    remedy: 'Create the TLS Secret that is named, or name one that exists: --set defaultCertificate=NAMESPACE/NAME.',
    explains: ['certificate'],
  },
  'private-key-in-output': {
    severity: 'action',
    message: 'An inline certificate became a Secret, so the output holds a private key.',
    remedy: 'Keep that Secret out of version control, or seal it.',
  },
  'authority-needed': {
    severity: 'action',
    message:
      'The target verifies a certificate against a CA or a name that the input does not show. Requests fail until it matches.',
    remedy: 'Create the object that is named, with the CA under ca.crt, and check the name.',
    explains: ['tls'],
  },
  'authority-replaced': {
    severity: 'info',
    message: "The backend's certificate now comes from serviceIssuer, and is checked against that issuer's CA.",
    remedy: "Nothing, if the issuer puts its CA in the Secret under ca.crt, as cert-manager's CA and Vault issuers do.",
    explains: ['tls'],
  },
  'annotation-not-moved': {
    severity: 'action',
    message: 'An annotation for external-dns has no object in the output on which it would work.',
    remedy: "Ask the load balancer's owner to set it, or create the DNS record yourself.",
  },
  'host-renamed': {
    severity: 'action',
    message: 'The `hosts` setting gives this rule a new host.',
    remedy: 'Create its DNS record, and check that its certificate covers the new name.',
  },
  'old-host-not-redirected': {
    severity: 'action',
    message: 'A renamed host gets no redirect to its new name.',
    remedy: 'Keep the old name on the old load balancer until its clients have moved, or redirect it elsewhere.',
  },
  'old-host-guarded': {
    severity: 'warning',
    message: "The load balancer's own guard stands before a renamed host's redirect, and refuses some of its clients.",
    remedy: 'Give those clients the new name before the old one moves.',
  },
  'limit-exceeded': {
    severity: 'blocker',
    message: 'The output is past a limit of the target that splitting objects does not lift.',
    remedy: 'Convert the applications in groups, each for a load balancer of its own.',
  },
  'object-still-needed': {
    severity: 'info',
    message: 'The output does not replace this object, since routes outside the input may need it.',
    remedy: 'Keep it until they have moved too. If the input is the whole cluster, say so with --complete.',
  },
  'object-replaced': {
    severity: 'warning',
    message: 'The output has an object of the same name as this one, and applying it replaces this one.',
    remedy: 'Nothing, if an earlier run wrote it. Otherwise rename one of them.',
  },
  'existing-rule-wins': {
    severity: 'blocker',
    message: 'An object that is already in the target dialect changes what happens to converted requests.',
    remedy: 'Remove or correct that object.',
  },
  'unexplained-difference': {
    severity: 'blocker',
    message: 'The output behaves differently, and no finding says why. This is a fault in routeshift.',
    remedy: 'Check the request before applying, and report the input.',
  },
});
