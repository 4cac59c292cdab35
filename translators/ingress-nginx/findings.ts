import { defineFindings } from '../../src/kit/dialect.ts';

export const nginxFindings = defineFindings({
  'nginx-location-denied': {
    severity: 'warning',
    message: 'The controller cannot use this value and refuses every request for these paths. So does the output.',
    remedy: 'Correct the value.',
  },
  'nginx-not-modelled': {
    severity: 'blocker',
    message: 'What this does to a request can only be said in NGINX configuration, so the rule is closed.',
    remedy: 'Give the annotation a fixed value, or write the rule for the target by hand.',
    undecides: true,
  },
  'nginx-validation': {
    severity: 'info',
    message: 'Since 1.12 the controller refuses this by default. It was read as it works where it is let through.',
    remedy: 'Nothing, if the Ingress serves traffic today.',
  },
  'nginx-snippet-refused': {
    severity: 'warning',
    message:
      'This controller does not allow snippets, so it may have refused the whole Ingress. It was read as it works where they are allowed.',
    remedy: 'Check that the cluster has this Ingress with its snippet. If not, remove the one that is not in use.',
  },
  'nginx-header-on-errors': {
    severity: 'warning',
    message: 'An add_header without `always` leaves errors alone. The output adds the header to every response.',
    remedy: 'Check that it does no harm on an error, as Cache-Control can, and add `always` to the line.',
  },
  'nginx-header-twice': {
    severity: 'info',
    message: "The controller sets this header too, so the backend gets it twice. The output sends only the snippet's.",
    remedy: "Nothing, unless the backend relies on the controller's value.",
  },
  'nginx-host-without-port': {
    severity: 'info',
    message: "A proxy_pass sends the Service's name and port as the Host header. The output leaves the port out.",
    remedy: 'Nothing, unless the backend reads the port there.',
  },
  'nginx-regex-host': {
    severity: 'info',
    message:
      'Another Ingress uses a regex or a rewrite on this host, so this path also takes any case and any text after it.',
    remedy: 'Nothing, since the output does the same. Narrow the path if the backend should not get those requests.',
  },
  'nginx-whole-path-rewrite': {
    severity: 'info',
    message: 'A rewrite-target with no $1 replaces the whole path, so the backend never sees what follows the prefix.',
    remedy: 'To strip only the prefix, write the path as /app(/|$)(.*) and the target as /$2.',
  },
  'nginx-placeholder-certificate': {
    severity: 'info',
    message:
      "A host with no tls entry also answers HTTPS, with the controller's self-signed certificate. Only its HTTP is read.",
    remedy: 'If clients use HTTPS, name a certificate: --set ingress-nginx.defaultCertificate=NAMESPACE/NAME.',
  },
  'nginx-certificate-assumed': {
    severity: 'warning',
    message: "No tls entry lists this extra host. The main host's certificate is assumed to cover it.",
    remedy: 'List it under tls.hosts, and make sure that the certificate has the name.',
  },
  'nginx-config-unknown': {
    severity: 'blocker',
    scope: 'estate',
    message: "The input does not show which ConfigMap is the controller's, and it may hold guards for every host.",
    remedy: 'Add it to the input, and name it: --set ingress-nginx.configMaps.CLASS=NAMESPACE/NAME.',
    undecides: true,
  },
  'nginx-telemetry-not-carried': {
    severity: 'info',
    message: "This only sets the controller's logs or traces, and is not carried over.",
    remedy: 'Configure logs and traces on the target.',
    isUnmodelled: true,
    formerCodes: ['field-not-carried'],
  },
});
