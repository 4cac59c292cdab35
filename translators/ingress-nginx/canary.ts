// A canary Ingress has no locations. It adds an alternative to the Service that serves the same host and path.
// https://kubernetes.github.io/ingress-nginx/user-guide/nginx-configuration/annotations/#canary

import { type AnnotationReader, matching } from '../../src/kit/annotations.ts';
import { canonicalJson } from '../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { annotations, type Field } from '../../src/kit/manifests.ts';
import { type Condition, patternProblem, quotePattern } from '../../src/kit/matching.ts';
import type { BackendReference } from '../shared/ingress/backends.ts';
import type { Ingress } from '../shared/ingress/read.ts';
import type { AnnotatedIngress } from './annotated.ts';
import { wholeNumber } from './annotations.ts';
import { locationKey, type Server } from './servers.ts';

/** Where a header or a cookie sends a request, whatever the weight. `nobody` refuses it: its pattern cannot be read. */
export interface Choice {
  readonly condition: Condition;
  readonly to: 'canary' | 'main' | 'nobody';
}

export interface CanaryIngress {
  readonly ingress: Ingress;
  readonly options: AnnotationReader;
  readonly choices: readonly Choice[];
  readonly weight: number;
  readonly total: number;
}

export interface Canary extends CanaryIngress {
  readonly backend: BackendReference;
}

const token = matching(/^[-\w.~]+$/, 'letters, digits and - . _ ~ only');

const alwaysOrNever = (condition: (word: string) => Condition): Choice[] => [
  { condition: condition('always'), to: 'canary' },
  { condition: condition('never'), to: 'main' },
];

export function headerChoices(options: AnnotationReader): Choice[] {
  const name = options.read('canary-by-header', token)?.value;
  if (!name) return [];
  const value = options.text('canary-by-header-value')?.value;
  if (value) return [{ condition: { on: 'header', name, value }, to: 'canary' }];
  const search = options.text('canary-by-header-pattern');
  if (!search) return alwaysOrNever((word) => ({ on: 'header', name, value: word }));
  const pattern = `.*(?:${search.value}).*`;
  const problem = patternProblem(search.value) ?? patternProblem(pattern);
  if (problem) options.report(inputFindings['regex-unreadable'], search.origin, { detail: problem });
  const condition: Condition = { on: 'header', name, value: problem ? '.*' : pattern, regex: true };
  return [{ condition, to: problem ? 'nobody' : 'canary' }];
}

export function cookieChoices(options: AnnotationReader): Choice[] {
  const name = options.read('canary-by-cookie', token)?.value;
  if (!name) return [];
  const value = (word: string) => `(?:.*; *)?${quotePattern(name)}=${word}(?:;.*)?`;
  return alwaysOrNever((word) => ({ on: 'header', name: 'Cookie', value: value(word), regex: true }));
}

export function readCanary(ingress: Ingress, options: AnnotationReader): CanaryIngress {
  const writtenTotal = options.read('canary-weight-total', wholeNumber);
  if (writtenTotal && writtenTotal.value < 100) options.ignored(writtenTotal.origin, 'The total is at least 100.');
  const total = Math.max(writtenTotal?.value ?? 100, 100);
  const weight = Math.min(options.read('canary-weight', wholeNumber)?.value ?? 0, total);
  const choices = [...headerChoices(options), ...cookieChoices(options)];
  // The last choices need no rule when the weights decide the same.
  const byWeight = weight === 0 ? 'main' : weight === total ? 'canary' : undefined;
  while (byWeight && choices.at(-1)?.to === byWeight) choices.pop();
  return { ingress, options, choices, weight, total };
}

/** The controller keeps one upstream for each Service port, however many locations use it. */
export function upstreamKey(backend: BackendReference): string {
  const port = backend.kind === 'service' ? Object.values(backend.port) : '';
  return `${backend.origin.manifest.namespace}/${backend.name}:${port}`;
}

/** A canary is often a copy of the main Ingress, so only what differs is worth a finding. */
function reportDifferences({ ingress, options }: CanaryIngress, main: AnnotatedIngress): void {
  const cause = 'A canary inherits everything but its share from the main Ingress.';
  for (const [name, field] of options.unread()) {
    if (canonicalJson(field.raw()) !== canonicalJson(main.options.field(name)?.raw())) options.ignored(field, cause);
  }
  for (const { origin, hosts, secretName } of ingress.tls) {
    const isCopy = main.ingress.tls.some((tls) => tls.secretName === secretName && `${tls.hosts}` === `${hosts}`);
    if (!isCopy) options.ignored(origin, cause);
  }
  const metadata: [Field, Record<string, string>, Record<string, string>][] = [
    [ingress.object.at('metadata', 'labels'), ingress.app.labels, main.ingress.app.labels],
    [annotations(ingress.object), ingress.app.annotations, main.ingress.app.annotations],
  ];
  for (const [parent, own, kept] of metadata) {
    for (const [key, value] of Object.entries(own))
      if (kept[key] !== value) options.context.report(inputFindings['metadata-not-carried'], parent.get(key));
  }
}

/** The canary of each upstream, by `upstreamKey`. */
export function attachCanaries(
  canaries: readonly CanaryIngress[],
  servers: ReadonlyMap<string, Server>,
  context: LiftContext,
): Map<string, Canary> {
  const attached = new Map<string, Canary>();
  for (const canary of canaries) {
    const { paths, defaultBackend, object } = canary.ingress;
    const entries = [
      ...(defaultBackend ? [{ origin: defaultBackend.origin, backend: defaultBackend, host: '', key: '/' }] : []),
      ...paths.map((path) => ({ ...path, key: locationKey(path) })),
    ];
    const unused: Field[] = [];
    let main: AnnotatedIngress | undefined;
    for (const { origin, backend, host, key } of entries) {
      const location = servers.get(host ?? '')?.locations.get(key);
      const upstream = location?.backend && backend.kind === 'service' ? upstreamKey(location.backend) : undefined;
      const held = upstream === undefined ? undefined : attached.get(upstream);
      const isFree = !held || (held.ingress === canary.ingress && upstreamKey(held.backend) === upstreamKey(backend));
      if (upstream === undefined || upstream === upstreamKey(backend) || !isFree) unused.push(origin);
      else {
        attached.set(upstream, held ?? { ...canary, backend });
        main ??= location?.owner;
      }
    }
    const cause = 'A canary needs a main Ingress with the same host and path, another Service, and no older canary.';
    if (main) {
      for (const origin of unused) context.report(inputFindings['field-ignored'], origin, { cause });
      reportDifferences(canary, main);
    } else {
      context.report(inputFindings['object-not-served'], object, { cause });
      context.leave(object);
    }
  }
  return attached;
}
