// The annotations and ConfigMap keys that are known, and that no reader took.

import type { AnnotationReader } from '../../src/kit/annotations.ts';
import { suggestion } from '../../src/kit/base.ts';
import { inputFindings } from '../../src/kit/dialect.ts';
import { nginxFindings } from './findings.ts';

type Causes = readonly (readonly [names: RegExp, cause: string])[];

/** Annotations that the controller reads only when the one in the second column is there too. */
const dependent: readonly (readonly [names: RegExp, needs: string])[] = [
  [/^cors-/, 'enable-cors'],
  [/^(?:session-cookie-|affinity-)/, 'affinity'],
  [/^canary-(?:by-|weight)/, 'canary'],
  [/^auth-(?:secret|secret-type|realm)$/, 'auth-type'],
  [/^auth-tls-(?:verify-|error-page|pass-certificate|match-cn)/, 'auth-tls-secret'],
  [/^auth-(?:signin|response-headers|method|proxy-set|request-red|snippet|cache-|keepalive|always-set)/, 'auth-url'],
  [/^proxy-ssl-(?:verify|name|server-name|ciphers|protocols)/, 'proxy-ssl-secret'],
  [/^permanent-redirect-code$/, 'permanent-redirect'],
  [/^temporal-redirect-code$/, 'temporal-redirect'],
  [/^x-forwarded-prefix$/, 'rewrite-target'],
];

const uncarried: Causes = [
  [
    /^(?:client-body-buffer-size|proxy-(?:request-)?buffering|proxy-buffer-size|proxy-buffers-number|proxy-busy-buffers-size|proxy-max-temp-file-size)$/,
    'The target buffers requests and responses in its own way; check uploads, streams and large headers.',
  ],
  [/^proxy-next-upstream-timeout$/, 'Retries get no time limit of their own.'],
  [/^proxy-(?:redirect-(?:from|to)|cookie-(?:domain|path))$/, "The backend's redirects and cookies are not rewritten."],
  [/^proxy-http-version$/, 'The target picks the HTTP version for the backend.'],
  [/^(?:proxy-)?ssl-(?:ciphers|protocols|prefer-server-ciphers)$/, 'The target picks TLS versions and ciphers.'],
  [/^(?:proxy-ssl|auth-tls)-verify-depth$/, 'A certificate chain of any length is accepted.'],
  [/^auth-tls-(?:error-page)$/, 'A client with no valid certificate fails in the handshake, and sees no page.'],
  [/^auth-realm$/, "The password prompt shows the target's own realm."],
  [
    /^(?:global-)?auth-(?:cache-(?:key|duration)|keepalive(?:-.*)?|always-set-cookie)$/,
    'The target calls the authentication server in its own way, for every request.',
  ],
  [/^limit-(?:burst-multiplier|allowlist|whitelist)$/, 'The rate limit holds for every client, with no burst.'],
  [/^limit-rate(?:-after)?$/, 'The speed of responses is not limited.'],
  [/^affinity-(?:mode|canary-behavior)$/, 'The target decides when a session moves to another pod.'],
  [
    /^session-cookie-(?:domain|secure|change-on-failure|conditional-samesite-none)$/,
    'The target decides the other attributes of the cookie.',
  ],
  [/^upstream-hash-by(?:-subset(?:-size)?)?$/, 'Requests with the same key no longer go to the same pod.'],
  [
    /^(?:default-backend|custom-http-errors|disable-proxy-intercept-errors)$/,
    'Errors reach the client as they are, not through a fallback Service.',
  ],
  [/^service-upstream$/, "The target may send requests to the pods, not to the Service's cluster IP."],
  [/^mirror-(?:target|host|request-body)$/, 'Requests are not copied to the mirror URL.'],
  [/^fastcgi-(?:index|params-configmap)$/, 'No target speaks FastCGI.'],
  [/^(?:relative-redirects|use-port-in-redirects)$/, 'Redirects name the scheme, the host and no extra port.'],
  [/^http2-push-preload$/, 'Nothing is pushed over HTTP/2.'],
];

const telemetry = /^(?:enable-(?:rewrite-log|opentelemetry)|opentelemetry-.*|modsecurity-transaction-id)$/;

/** Dropped in 0.22, and still copied from old examples. */
export const removed = /^(?:add-base-url|base-url-scheme)$/;

/** A misspelling of one of these is reported as unknown, and is not taken for a guard. */
const oftenMistyped = ['body-size', 'buffer-size', 'buffering', 'read-timeout', 'send-timeout', 'connect-timeout'].map(
  (name) => `proxy-${name}`,
);

const causeOf = (name: string) => uncarried.find(([names]) => names.test(name))?.[1];

/** Whether an annotation is known to refuse no request. */
export const isTuning = (name: string) =>
  !!causeOf(name) || name === 'auth-tls-pass-certificate-to-upstream' || telemetry.test(name) || removed.test(name);

/** What is unknown stays untaken: it may be a guard, and is otherwise a leftover. */
export function reportUnread(options: AnnotationReader): void {
  for (const [name, field] of options.unread()) {
    const needs = dependent.find(([names]) => names.test(name))?.[1];
    const cause = causeOf(name);
    const isRead = cause && (!needs || options.field(needs));
    // The controller's own depth is 1, so writing that says nothing about the app.
    // https://github.com/kubernetes/ingress-nginx/blob/main/internal/ingress/annotations/authtls/main.go
    if (isRead && name === 'auth-tls-verify-depth' && String(field.shown) === '1')
      options.report(inputFindings['field-not-carried'], field, { cause, scope: 'platform' });
    else if (isRead) options.notCarried(field, cause);
    else if (telemetry.test(name)) options.report(nginxFindings['nginx-telemetry-not-carried'], field);
    else if (needs) options.ignored(field, `It only works together with ${needs}.`);
    else if (/^(?:permanent-redirect|proxy-next-upstream-tries)$/.test(name))
      options.ignored(field, 'Another annotation of this Ingress overrides it.');
    else if (removed.test(name)) options.ignored(field, 'The controller no longer has it.');
    else if (name.startsWith('proxy-') && suggestion(name, oftenMistyped))
      options.report(inputFindings['field-unknown'], field, { detail: suggestion(name, oftenMistyped).trim() });
    else if (name === 'stream-snippet') options.report(inputFindings['layer-four-skipped'], field);
  }
}

/** These say which Ingresses the controller admits, how it logs, and how it uses its machine. */
export const harmlessKeys =
  /^(?:allow-snippet-annotations|annotations-risk-level|strict-validate-path-type|log-format-.*|.*-log-(?:path|level|params)|(?:enable-)?syslog.*|(?:max-)?worker-.*|.*-hash-(?:max|bucket)-size)$/;

export function reportUnreadConfig(config: AnnotationReader): void {
  for (const [name, field] of config.unread()) {
    if (harmlessKeys.test(name)) continue;
    // One cause for them all, since they are one decision.
    const detail = [name, causeOf(name)].filter(Boolean).join(': ');
    config.report(inputFindings['field-not-carried'], field, { cause: 'It tunes the controller as a whole.', detail });
  }
}
