// One rule of an HTTPRoute, as Traefik must be given it.

import { asObject, type Json, type JsonObject, listAt, orNothing } from '../../../src/kit/base.ts';
import { conversionFindings } from '../../../src/kit/dialect.ts';
import type { Rule } from '../../../src/kit/ir.ts';
import { httpMatch } from '../../shared/gateway/emit/write-rule.ts';
import { group } from '../api.ts';
import { asStandard } from './matches.ts';
import {
  addMiddlewares,
  isStandardRewrite,
  lateRewriteSpecs,
  mayBeDropped,
  policySpecs,
  redirectSpec,
} from './middlewares.ts';
import type { Output } from './objects.ts';

const isRedirectFilter = (filter: Json) => asObject(filter).type === 'RequestRedirect';

/** `written` has the standard's filters. The Middlewares go around them, and a closed rule behind one that may be dropped. */
export function respell(written: JsonObject, rules: readonly Rule[], output: Output): JsonObject[] {
  const [rule] = rules;
  if (!rule || rule.handler.action.kind === 'passthrough') return [written];
  const { handler, rewrite } = rule;
  const { action } = handler;
  const matches = rules.map(({ match }) => httpMatch(asStandard(match)));
  if (action.kind === 'error') return [{ ...written, matches }];
  const keepsMethod = action.kind === 'redirect' && action.keepsMethod;
  const redirect = keepsMethod ? redirectSpec(action, rewrite) : undefined;
  const cause = 'A POST now gets status 301 or 302 too, which clients follow with a GET.';
  if (keepsMethod && !redirect)
    output.context.report(conversionFindings['redirect-changed'], handler.origin, { cause });
  const named = (specs: JsonObject[]) =>
    addMiddlewares(specs, handler.app, output).map((name) => ({
      type: 'ExtensionRef',
      extensionRef: { group, kind: 'Middleware', name },
    }));
  const filters = [
    ...named(policySpecs(rule, output)),
    ...named(redirect || isStandardRewrite(rule) ? [] : lateRewriteSpecs(rule)),
    ...listAt(written.filters).filter((filter) => !(redirect && isRedirectFilter(filter))),
    ...named(redirect ? [redirect] : []),
  ];
  return [{ ...written, matches, filters: orNothing(filters) }, ...(mayBeDropped(handler) ? [{ matches }] : [])];
}
