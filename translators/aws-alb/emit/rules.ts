// A route's rule in the controller's spelling, with its ListenerRuleConfiguration.

import {
  asObject,
  canonicalJson,
  type Json,
  type JsonObject,
  listAt,
  orNothing,
  remember,
} from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext } from '../../../src/kit/dialect.ts';
import { type App, givesContent, guardsOfKind, type Handler, type Rule } from '../../../src/kit/ir.ts';
import { qualifiedName } from '../../../src/kit/manifests.ts';
import { quotePattern, type Rewrite } from '../../../src/kit/matching.ts';
import { addObject } from '../../shared/gateway/emit/vendor-objects.ts';
import { isFixedStatus, loginAction } from '../actions.ts';
import { anchored, hasWildcard, most } from '../patterns.ts';
import { extras, ruleKind } from '../vocabulary.ts';
import { type Step, stepsOf } from './allow-lists.ts';

/** In place of the prefix `/`, the controller keeps no slash unless the new prefix ends in one. */
export function spellRewrite({ rewrite, handler }: Rule, context: EmitContext): Rewrite | undefined {
  if (rewrite?.kind !== 'prefix' || rewrite.strip) return rewrite;
  context.report(conversionFindings['rewrite-approximated'], handler.origin, {
    detail: 'only for a path that starts with //',
  });
  return { ...rewrite, insert: `${rewrite.insert}/` };
}

function spellHeader(header: Json): JsonObject {
  const { type, name, value } = asObject(header);
  const text = String(value);
  if (type === 'Exact' && !hasWildcard(text)) return { type, name, value: text.replace(/[\\,]/g, '\\$&') };
  return { type: 'RegularExpression', name, value: anchored(type === 'Exact' ? quotePattern(text) : text) };
}

function spellParameter(parameter: Json): JsonObject {
  const written = asObject(parameter);
  return { ...written, value: String(written.value).replace(/[*?]/g, '\\$&') };
}

function spellMatch(match: Json): JsonObject {
  const written = asObject(match);
  const { type, value } = asObject(written.path);
  return {
    ...written,
    path: { type, value: type === 'RegularExpression' ? anchored(String(value)) : value },
    headers: orNothing(listAt(written.headers).map(spellHeader)),
    queryParams: orNothing(listAt(written.queryParams).map(spellParameter)),
  };
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

const fixed = (statusCode: number, messageBody?: string, contentType?: string) => ({
  type: 'fixed-response',
  fixedResponseConfig: { statusCode, contentType, messageBody },
});

const longestBody = 1024;

export class RuleWriter {
  private readonly names = new Map<string, string>();

  /** `closed` is filled as the Gateways are written, which is before any rule is. */
  constructor(
    private readonly closed: ReadonlySet<Handler>,
    private readonly context: EmitContext,
  ) {}

  respell(standard: JsonObject, rules: readonly Rule[]): JsonObject[] {
    const [handler, steps] = [rules[0]?.handler, stepsOf(rules)];
    const matches = listAt(standard.matches).map(spellMatch);
    if (!handler || !steps || this.closed.has(handler)) return [{ name: standard.name, matches }];
    if (rules.some(({ match }) => match.conditions.some(({ on, regex }) => on !== 'method' && !regex))) {
      const cause = 'An ALB ignores case in the values of headers and query parameters.';
      if (!this.isOwn(handler)) this.context.report(conversionFindings['default-differs'], handler.origin, { cause });
    }
    for (const { origin, providers } of guardsOfKind(handler.guards, 'jwt')) {
      const cause = 'An ALB takes a token from the Authorization header only, and refuses one in the query.';
      if (providers[0]?.parameters.length)
        this.context.report(conversionFindings['setting-approximated'], origin, { cause });
    }
    const backendRefs = orNothing(this.weighted(listAt(standard.backendRefs).map(asObject), handler));
    return steps
      .map((step, index) => {
        const body = step.admits ? { ...standard, backendRefs } : {};
        const filters = [...listAt(step.admits ? standard.filters : []), ...this.filterFor(step, handler)];
        return { ...body, name: index === 0 ? standard.name : undefined, matches, filters: orNothing(filters) };
      })
      .map(({ name, matches, filters, ...rest }) => ({ name, matches, filters, ...rest }));
  }

  private isOwn({ action }: Handler): boolean {
    return 'backends' in action && action.backends.some((backend) => extras.ownTargets.find(backend.extras));
  }

  private weighted(references: readonly JsonObject[], { origin }: Handler): readonly JsonObject[] {
    const weights = references.map(({ weight }) => Number(weight));
    const heaviest = Math.max(0, ...weights);
    if (heaviest <= most.weight) return references;
    const common = weights.reduce(divisor);
    const scale = Math.max(common, heaviest / most.weight);
    if (scale !== common) {
      const cause = 'Weights above 999 are scaled down, and rounded.';
      this.context.report(conversionFindings['setting-approximated'], origin, { cause, explains: 'routing' });
    }
    const scaled = (weight: number) => weight && Math.max(1, Math.round(weight / scale));
    return references.map((reference) => ({ ...reference, weight: scaled(Number(reference.weight)) }));
  }

  private answerOf(handler: Handler): JsonObject | undefined {
    const { context } = this;
    const { action, origin } = handler;
    if (action.kind === 'forward') {
      const durationSeconds = context.carryExtra(handler.extras, extras.groupStickiness);
      const forwardConfig = { targetGroupStickinessConfig: { enabled: true, durationSeconds } };
      return durationSeconds ? { type: 'forward', forwardConfig } : undefined;
    }
    if (action.kind !== 'deny') return undefined;
    if (!action.answer) return fixed(403);
    const { status, body } = action.answer;
    if (isFixedStatus(status) && body.length <= longestBody && (body || status !== 403))
      return fixed(status, body || undefined, context.carryExtra(handler.extras, extras.contentType));
    const cause = 'A fixed response of an ALB has status 2XX, 4XX or 5XX, and 1024 characters at most.';
    if (givesContent(action)) context.report(conversionFindings['direct-response-lost'], origin, { cause });
    else context.report(conversionFindings['refusal-changed'], origin);
    return fixed(403);
  }

  private refusalOf(handler: Handler): JsonObject {
    const { status = 403, body, contentType } = this.context.carryExtra(handler.extras, extras.refusal) ?? {};
    return fixed(status, body || undefined, contentType);
  }

  private filterFor({ ranges, admits }: Step, handler: Handler): JsonObject[] {
    const own = admits ? [...handler.guards.map(loginAction), this.answerOf(handler)] : [this.refusalOf(handler)];
    const actions = orNothing(own.flatMap((action) => (action ? [action] : [])));
    const conditions = ranges && [{ field: 'source-ip', sourceIPConfig: { values: ranges } }];
    const tags = this.context.carryExtra(handler.extras, extras.ruleTags);
    if (!actions && !conditions && !tags) return [];
    const suffix = ranges
      ? admits
        ? 'allow'
        : 'block'
      : !admits || handler.action.kind === 'deny'
        ? 'answer'
        : 'rule';
    const name = this.nameOf({ actions, conditions, tags }, handler.app, suffix);
    return [{ type: 'ExtensionRef', extensionRef: { group: ruleKind.group, kind: ruleKind.kind, name } }];
  }

  /** Rules of one app that need the same configuration share it. */
  private nameOf(spec: JsonObject, app: App, suffix: string): string {
    const owner = { namespace: app.namespace, name: `${app.name}-${suffix}`, app };
    return remember(this.names, `${qualifiedName(app)} ${canonicalJson(spec)}`, () =>
      addObject(ruleKind, owner, spec, this.context),
    );
  }
}
