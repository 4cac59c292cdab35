import { defineFindings } from '../../../src/kit/dialect.ts';

export const saySo = (setting: string, value = true) => `say so: --set ingress-nginx.traefik.${setting}=${value}.`;

export const emptyNote = { cause: 'The value is empty.', remedy: 'Remove the annotation.' };

export const swapFindings = defineFindings({
  'swap-guard-ignored': {
    severity: 'blocker',
    message: 'This guards requests under ingress-nginx, or may. Traefik serves them without it.',
    remedy:
      'Keep these hosts on ingress-nginx until the app makes the check, or an IngressRoute with a Middleware does.',
  },
  'swap-not-served': {
    severity: 'blocker',
    message: 'Traefik makes no router for this. Its requests go to any other rule that matches, with only its guards.',
    remedy: 'Correct it before the swap.',
  },
  'swap-requests-fail': {
    severity: 'blocker',
    message: 'Traefik cannot use this value, and answers the requests with an error.',
    remedy: 'Correct it before the swap.',
  },
  'swap-unpredictable': {
    severity: 'blocker',
    message: 'Traefik chooses between these rules by chance, and may choose again whenever it reloads.',
    remedy: 'Remove one of them, or make their paths differ in length.',
    undecides: true,
  },
  'swap-not-modelled': {
    severity: 'warning',
    message: 'Traefik acts on this in its own way, which routeshift does not model.',
    remedy: 'Try these requests against Traefik before the swap.',
    undecides: true,
  },
  'swap-login-request': {
    severity: 'warning',
    message:
      'Traefik names the request to the authentication server in X-Forwarded-* headers. X-Original-URL and X-Original-Method are what the client sent.',
    remedy: "Use the server's endpoint for Traefik, or check that it does not decide by X-Original-* headers.",
    undecides: true,
  },
  'swap-client-headers': {
    severity: 'warning',
    message: 'Traefik sets no ssl-client-* headers here, so the backend gets those that the client sent.',
    remedy: 'If the backend reads them, set auth-tls-pass-certificate-to-upstream to true.',
    explains: ['headers'],
    undecides: true,
  },
  'swap-password-secret': {
    severity: 'warning',
    message: 'The input lacks this Secret. Whenever the cluster does too, Traefik asks for no password.',
    remedy: 'Make sure that the Secret exists before its Ingress does.',
  },
  'swap-class-unknown': {
    severity: 'warning',
    message:
      'This Ingress has no class. Traefik serves it only if the cluster gave it the default one, as was assumed.',
    remedy: 'Give it a class, or turn on watchIngressWithoutClass in Traefik and under ingress-nginx.traefik.',
    undecides: true,
  },
  'swap-other-class': {
    severity: 'warning',
    scope: 'estate',
    message:
      'By default Traefik takes the class annotation nginx, and IngressClasses of k8s.io/ingress-nginx. The input does not show that this class is one, and a Traefik was assumed to take it.',
    remedy: "Add its IngressClass to the input, or set Traefik's ingressClass and controllerClass to match it.",
  },
  'swap-class-removed': {
    severity: 'warning',
    scope: 'estate',
    message: 'Uninstalling this release removes its IngressClass, and Traefik then drops every Ingress that names it.',
    remedy: 'Keep the IngressClass: put helm.sh/resource-policy: keep on it, or deploy it apart from the release.',
  },
  'swap-annotation-ignored': {
    severity: 'warning',
    message: 'Traefik does not act on this annotation.',
    remedy: 'Check that the app works without it.',
  },
  'swap-controller-unread': {
    severity: 'warning',
    scope: 'estate',
    message: "This belongs to ingress-nginx's own installation, so it has no effect on Traefik.",
    remedy: 'Give Traefik its counterpart. Where a setting is named, set it under ingress-nginx.traefik too.',
  },
  'swap-tuning-assumed': {
    severity: 'info',
    message: 'Traefik reads this annotation too. Its effect is not modelled, and was taken to be the same.',
    remedy: 'Try it against Traefik if the app depends on it.',
    isUnmodelled: true,
  },
  'swap-defaults-differ': {
    severity: 'info',
    scope: 'platform',
    message:
      'Unless told otherwise, Traefik sets no HSTS, X-Request-ID or X-Scheme, neither buffers nor limits a request body, and waits 60s for a connection, not 5s.',
    remedy:
      'Put a headers Middleware for HSTS on its entry point, and turn on proxyRequestBuffering. Then set sameHsts and proxyRequestBuffering under ingress-nginx.traefik.',
  },
});
