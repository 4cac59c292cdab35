// A canary's header and cookie are routers of their own, with longer rules than the main one's.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/translator.go
import { inputFindings } from '../../../src/kit/dialect.ts';
import { type Condition, quotePattern } from '../../../src/kit/matching.ts';
import type { Ingress, IngressPath } from '../../shared/ingress/read.ts';
import { type Canary, type CanaryIngress, cookieChoices, headerChoices, upstreamKey } from '../canary.ts';

const pathKey = ({ origin, host = '', path, type }: IngressPath) =>
  `${origin.manifest.namespace}/${host}${path}/${type}`;

/** The canary of each upstream, by `upstreamKey`. The main path must be of the same namespace and type. */
export function matchCanaries(canaries: readonly CanaryIngress[], mains: readonly Ingress[]): Map<string, Canary> {
  const free = new Map(
    canaries.length > 0 ? mains.flatMap(({ paths }) => paths.map((path) => [pathKey(path), path])) : [],
  );
  const matched = new Map<string, Canary>();
  for (const canary of canaries) {
    for (const path of canary.ingress.paths) {
      const main = free.get(pathKey(path))?.backend;
      if (main && upstreamKey(main) !== upstreamKey(path.backend)) {
        free.delete(pathKey(path));
        matched.set(upstreamKey(main), { ...canary, backend: path.backend });
      } else {
        const cause =
          'A canary needs a main Ingress with the same namespace, host, path and type, and another Service.';
        canary.options.context.report(inputFindings['field-ignored'], path.origin, { cause });
      }
    }
  }
  return matched;
}

export interface CanaryRouter {
  /** What it adds to the main rule. */
  readonly tests: string;
  readonly choices: readonly { readonly conditions: readonly Condition[]; readonly to: 'canary' | 'main' | 'nobody' }[];
}

export function canaryRouters({ options, weight }: Canary): CanaryRouter[] {
  const [header, value, pattern, cookie] = ['header', 'header-value', 'header-pattern', 'cookie'].map(
    (key) => options.text(`canary-by-${key}`)?.value,
  );
  const call = (name: string, ...args: string[]) => `${name}(${args.map((text) => JSON.stringify(text)).join(', ')})`;
  const byCookie = (word: string) =>
    cookie && call('HeaderRegexp', 'Cookie', `(^|;\\s*)${quotePattern(cookie)}=${word}(;|$)`);
  const always =
    header && (pattern && !value ? call('HeaderRegexp', header, pattern) : call('Header', header, value ?? 'always'));
  const never = header && !value && !pattern && call('Header', header, 'never');
  const [[headerYes, headerNo], [cookieYes, cookieNo]] = [headerChoices(options), cookieChoices(options)];
  const alone = (...choices: (typeof headerYes)[]) =>
    choices.flatMap((choice) => (choice ? { conditions: [choice.condition], to: choice.to } : []));
  const vetoed =
    headerNo && cookieYes ? [{ conditions: [headerNo.condition, cookieYes.condition], to: headerNo.to }] : [];
  const either = (...tests: (string | false | undefined)[]) => tests.filter(Boolean).join(' || ');
  const unlessNever = never && cookie ? `(${byCookie('always')} && !${never})` : byCookie('always');
  return [
    { tests: either(always, unlessNever), choices: [...alone(headerYes), ...vetoed, ...alone(cookieYes)] },
    { tests: either(never, byCookie('never')), choices: weight > 0 ? alone(headerNo, cookieNo) : [] },
  ].filter(({ choices }) => choices.length > 0);
}
