// From the middlewares that a router names to its steps.

import { memberOf, remember } from '../../../src/kit/base.ts';
import { inputFindings } from '../../../src/kit/dialect.ts';
import type { Field, Manifest } from '../../../src/kit/manifests.ts';
import { unreadGuard } from '../../shared/gateway/policies.ts';
import type { ReferredKind } from '../api.ts';
import type { Installation } from '../controller/installation.ts';
import { tuningMiddleware } from '../extras.ts';
import { type Reference, readOwnReference, type Scope, unseenGuard } from '../lift/objects.ts';
import { headersStep } from './headers.ts';
import { passwordsProblem } from './logins.ts';
import { pathSteps } from './paths.ts';
import { redirectSteps } from './redirects.ts';
import { opaqueMiddleware, refused, type Step } from './step.ts';
import { allowListProblem, checks, tuning } from './table.ts';

/** They change what is sent, and keep nobody out. */
const tuningTypes = ['compress', 'contentType', 'circuitBreaker'];

const stepReaders: Record<string, (origin: Field, scope: Scope) => Step> = { ...pathSteps, ...redirectSteps };

function problemOf(origin: Field, { context }: Scope): string | undefined {
  if (/^ip(?:Allow|White)List$/.test(String(origin.key))) return allowListProblem(origin);
  return origin.key === 'basicAuth' ? passwordsProblem(origin, context) : undefined;
}

function readType(origin: Field, spec: Field, scope: Scope): Step {
  const key = String(origin.key);
  const problem = problemOf(origin, scope);
  if (problem) return { ...refused(origin, problem), guards: [opaqueMiddleware(origin)] };
  if (key === 'headers') {
    const step = headersStep(origin);
    return step.guards ? step : { ...step, ...tuning.read(spec, scope, key) };
  }
  const section = [checks, tuning].find(({ rows }) => rows.some(({ at }) => at === key));
  if (section) return section.read(spec, scope, key);
  // An error page replaces what a backend says when it fails, and names a Service beside itself.
  if (tuningTypes.includes(key) || key === 'errors') {
    const { namespace } = origin.manifest;
    return { extras: tuningMiddleware.of({ [key]: origin.raw() }, origin, { name: `${key} middleware`, namespace }) };
  }
  return memberOf(stepReaders, key)?.(origin, scope) ?? { guards: [opaqueMiddleware(origin, key === 'digestAuth')] };
}

/** A chain may name another many times over, which would take time without end. */
const mostSteps = 100;

export class Middlewares {
  private readonly known = new Map<Installation, Map<Manifest, readonly Step[] | undefined>>();
  private readonly open = new Set<Manifest>();

  stepsOf(references: readonly Reference[], scope: Scope, kind: ReferredKind = 'Middleware'): Step[] {
    return references.flatMap((reference) => {
      const found = scope.objects.find(kind, reference, scope.installation);
      const unseen = { guards: [unseenGuard(kind, reference)] };
      if ('problem' in found) return { ...unseen, ...refused(reference.origin, found.problem) };
      if ('unseen' in found) {
        scope.context.report(inputFindings['reference-dangling'], reference.origin, {
          detail: `${kind} ${reference.name}`,
        });
        return unseen;
      }
      const { manifest } = found;
      if (this.open.has(manifest))
        return { ...unseen, ...refused(reference.origin, 'Its chain of middlewares holds itself.') };
      const steps = this.open.size < mostSteps ? this.read(manifest, scope) : undefined;
      return steps && steps.length <= mostSteps ? steps : unseen;
    });
  }

  private read(manifest: Manifest, scope: Scope): readonly Step[] | undefined {
    const known = remember(this.known, scope.installation, () => new Map());
    if (known.has(manifest)) return known.get(manifest);
    this.open.add(manifest);
    const steps = scope.objects.read(manifest, (spec) => this.readSpec(spec, scope));
    this.open.delete(manifest);
    known.set(manifest, steps);
    return steps;
  }

  private readSpec(spec: Field, scope: Scope): Step[] {
    const types = spec.members().filter(({ present }) => present);
    const steps = types.flatMap((origin) =>
      origin.key === 'chain'
        ? this.stepsOf(origin.get('middlewares').list(readOwnReference), scope)
        : readType(origin, spec, scope),
    );
    // What is left may be a misspelt or a newer check.
    const unknown = types.filter((origin) => origin.key !== 'headers' && origin.leftovers().length > 0);
    const guarded = [...steps, ...unknown.map((origin) => ({ guards: [opaqueMiddleware(origin)] }))];
    if (types.length === 1) return guarded;
    const guards = types.length === 0 ? [unreadGuard(spec)] : [];
    return [...guarded, { ...refused(spec, 'A Middleware must have exactly one type.'), guards }];
  }
}
