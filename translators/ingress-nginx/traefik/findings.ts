import { defineFindings } from '../../../src/kit/dialect.ts';

export const swapFindings = defineFindings({
  'swap-guard-ignored': {
    severity: 'blocker',
    message: 'This guards requests under ingress-nginx, or may. Traefik serves them without it.',
    remedy: 'Keep these hosts on ingress-nginx until a Traefik Middleware or the app makes the check.',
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
  'swap-annotation-ignored': {
    severity: 'warning',
    message: 'Traefik does not act on this annotation.',
    remedy: 'Check that the app works without it.',
  },
  'swap-controller-unread': {
    severity: 'warning',
    scope: 'estate',
    message: "This belongs to ingress-nginx's own installation, so it has no effect on Traefik.",
    remedy: 'Give Traefik its counterpart. Where ingress-nginx.traefik has a setting for that, set it too.',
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
    remedy: 'Put a headers Middleware on its entry point for HSTS. proxyRequestBuffering turns the size limit on.',
  },
});
