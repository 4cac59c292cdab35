import { defineFindings, type EmitContext, type Where } from '../../src/kit/dialect.ts';

export const traefikFindings = defineFindings({
  'router-dropped': {
    severity: 'warning',
    message: 'Traefik cannot build this router and leaves it out, so its requests go to the next rule that matches.',
    remedy: 'Correct it if it should serve. Otherwise remove it.',
  },
  'guarded-router-dropped': {
    severity: 'blocker',
    message:
      'Traefik cannot build this router, so its requests reach the next rule that matches, without its guards. It is read as closed.',
    remedy: 'Correct the router, or what it names.',
    undecides: true,
  },
  'rule-not-modelled': {
    severity: 'blocker',
    message: 'This rule matches requests in a way that routeshift cannot model.',
    remedy: 'Rewrite it with plain hosts, paths, methods, headers and query parameters.',
    undecides: true,
  },
  'rule-syntax-v2': {
    severity: 'info',
    message: 'This rule makes sense only in the syntax of Traefik 2, and was read in it.',
    remedy: 'Nothing, if Traefik 2 serves it or core.defaultRuleSyntax is v2. Otherwise it does not work today.',
  },
  'priority-tie': {
    severity: 'warning',
    message:
      'Two routers of one priority match the same requests, and Traefik picks either at each reload. The stricter is read as the winner.',
    remedy: 'Give one of them a priority, or make their rules differ.',
    undecides: true,
  },
  'service-settings-shared': {
    severity: 'warning',
    message: 'Traefik keeps one set of settings for a Service port, so these rules get those that it loads last.',
    remedy: 'Give each rule a Service of its own, or the same settings.',
    undecides: true,
  },
  'tls-options-ignored': {
    severity: 'blocker',
    message:
      'Traefik does not apply these TLS options, so it lets in clients with no certificate. The rule is read as asking for one.',
    remedy: 'Name the host with Host(), and give all its routers the same TLS options.',
    undecides: true,
  },
  'redirect-read-narrowly': {
    severity: 'info',
    message:
      "This regex may also match its path further down a URL, or in a query. It was read as matching from the path's start.",
    remedy: 'Nothing, unless clients rely on that.',
  },
  'entry-points-assumed': {
    severity: 'action',
    scope: 'estate',
    message:
      "Traefik serves a listener only on an entry point with its very port. The input does not show them, so the output has the Helm chart's: web on 8000, websecure on 8443.",
    remedy:
      "Check them, and that the Gateway and CRD providers are on. For others, add Traefik's manifests to the input, or --set traefik.httpPort=80 --set traefik.httpsPort=443.",
  },
  'traefik-option-needed': {
    severity: 'action',
    scope: 'estate',
    message: 'The output needs an option of Traefik that the input does not show to be set.',
    remedy: 'Set it before you apply the output.',
  },
  'traefik-too-old': {
    severity: 'blocker',
    scope: 'estate',
    message:
      'The Traefik in the input is version 2, which serves neither Gateway API v1 nor the rules that are written.',
    remedy: 'Upgrade it to 3.7 before you apply the output.',
  },
  'entry-point-applies': {
    severity: 'warning',
    scope: 'estate',
    message: "An entry point of the target's Traefik redirects or has middlewares, which now apply to these apps too.",
    remedy: 'Check that they suit the apps.',
    explains: ['routing'],
  },
  'written-as-ingress-route': {
    severity: 'info',
    message: "Traefik's Gateway API provider cannot carry this rule, so it is written in Traefik's own kind of route.",
    remedy: 'Nothing. external-dns finds its host only with --source=traefik-proxy.',
  },
  'passwords-secret-needed': {
    severity: 'action',
    message: 'Traefik reads passwords only from a Secret with exactly one key. Without that it drops the router.',
    remedy:
      'Before you apply the output, check that the Secret exists and has one key, with bcrypt, MD5 or SHA hashes.',
  },
  'forward-auth-differs': {
    severity: 'action',
    message:
      'Traefik asks the authentication server with GET, and tells it the request in X-Forwarded-Method, X-Forwarded-Host and X-Forwarded-Uri.',
    remedy: 'Before applying, check that the server reads those headers, or does not decide by method or URL.',
  },
  'tls-options-by-host': {
    severity: 'warning',
    message:
      'Traefik stops asking for client certificates on a host as soon as any router names it without these TLS options.',
    remedy: 'Let no other Ingress, IngressRoute or HTTPRoute name this host for HTTPS.',
  },
});

export function reportOptionNeeded(detail: string, where: Where, context: EmitContext): void {
  context.report(traefikFindings['traefik-option-needed'], where, { detail, explains: where ? 'routing' : undefined });
}
