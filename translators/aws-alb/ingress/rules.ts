// The listener rules of one path of an Ingress. Its backend's name picks its action, conditions and transforms.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/enhanced_backend_builder.go

import { canonicalJson, remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Action,
  type Backend,
  backendsOf,
  type Extra,
  type Guard,
  type Handler,
  plainHandler,
  type Rule,
} from '../../../src/kit/ir.ts';
import { type Field, subdomain } from '../../../src/kit/manifests.ts';
import { anyHost, anyPath, type Match } from '../../../src/kit/matching.ts';
import { type BackendReference, resolveBackend } from '../../shared/ingress/backends.ts';
import type { IngressPath } from '../../shared/ingress/read.ts';
import { fixedResponse } from '../actions.ts';
import { reject, type Setting } from '../config.ts';
import { albFindings } from '../findings.ts';
import type { Frontend } from '../frontend.ts';
import { asTargetGroup } from '../target-group.ts';
import { extras } from '../vocabulary.ts';
import { loginGuards, targetConfig } from './backends.ts';
import { type Conditions, readConditions } from './conditions.ts';
import type { Group, Member, Port } from './group.ts';
import { loops, redirectFor, redirectPath } from './redirects.ts';
import * as schemas from './schemas.ts';
import { rewrittenHost, wholeRewrite, withPlainRewrites } from './transforms.ts';

export interface GroupScope {
  readonly group: Group;
  readonly frontend: Frontend;
  /** The private address, if it has one. */
  readonly network: readonly Guard[];
  readonly context: LiftContext;
}

export const everyRequest: Match = { host: anyHost, path: anyPath, conditions: [] };
const unconditional: Conditions = {
  matches: [everyRequest],
  isWidened: false,
  hosts: [],
  paths: [],
  hasRegexPath: false,
  extras: [],
};

export const usesAction = (reference: BackendReference) =>
  reference.kind === 'service' && 'portName' in reference.port && reference.port.portName === 'use-annotation';

const closed: Action = { kind: 'error' };

export class PathRules {
  private readonly origin: Field;
  private readonly conditions: Conditions;
  private readonly written: Setting<schemas.ActionConfig> | undefined;
  private readonly transforms;
  private readonly base: Handler;
  private readonly variants = new Map<string, Handler>();

  /** Without `path`, it is the default backend, which takes no conditions or transforms. */
  constructor(
    private readonly member: Member,
    reference: BackendReference,
    path: IngressPath | undefined,
    private readonly scope: GroupScope,
  ) {
    const { annotations, ingress } = member;
    if (reference.kind !== 'service') reject(reference.origin, 'A backend must be a Service.');
    this.origin = path?.origin ?? reference.origin;
    this.conditions = path ? readConditions(path, annotations, scope.context) : unconditional;
    this.written = usesAction(reference) ? annotations.json(`actions.${reference.name}`, schemas.action) : undefined;
    this.transforms = path && annotations.json(`transforms.${reference.name}`, schemas.transforms);
    const { action, extras: own = [] } = this.effectOf(reference);
    this.base = {
      ...plainHandler(this.origin, ingress.app, action),
      guards: [...scope.network, ...member.guards, ...loginGuards(member, backendsOf(action))],
      extras: [...own, ...this.conditions.extras],
    };
  }

  on(listener: Port): Rule[] {
    const { matches, isWidened } = this.conditions;
    const config = this.written?.value;
    if (config?.type === 'redirect' && loops(config.redirectconfig, this.conditions, listener)) return [];
    if (isWidened) {
      // Leaving out a rule that protects would let its requests through to a later one.
      const isOwn = (guard: Guard) => !this.scope.network.includes(guard);
      const protects =
        this.base.action.kind === 'deny' || this.base.guards.some(isOwn) || this.conditions.extras.length > 0;
      const handler = remember(this.variants, 'widened', () =>
        plainHandler(this.origin, this.base.app, { kind: 'deny' }),
      );
      return protects ? matches.map((match) => ({ match, handler })) : [];
    }
    if (config?.type !== 'redirect') return matches.flatMap((match) => this.transformed(match));
    const rewrite = redirectPath(config.redirectconfig);
    return matches.map((match) => {
      const redirect = redirectFor(config.redirectconfig, match.host, listener);
      if (redirect && rewrite !== null) return { match, rewrite, handler: this.variant(redirect) };
      return this.unread(
        match,
        this.written?.origin,
        'A redirect sets a query, or builds its host or path from the request.',
      );
    });
  }

  private transformed(match: Match): Rule[] {
    const { action } = this.base;
    if (action.kind !== 'forward' || !this.transforms) return [{ match, handler: this.base }];
    let [handler, parts]: [Handler, Omit<Rule, 'handler'>[]] = [this.base, [{ match }]];
    for (const transform of this.transforms.value) {
      const isPath = transform.type === 'url-rewrite';
      const rewrite = wholeRewrite(
        (isPath ? transform.urlrewriteconfig : transform.hostheaderrewriteconfig).rewrites[0],
      );
      const host = rewrite && !isPath ? rewrittenHost(rewrite, match.host) : undefined;
      if (!rewrite || host === null)
        return [
          this.unread(
            match,
            this.transforms.origin,
            'A transform has no counterpart that rewrites one whole path or host.',
          ),
        ];
      if (isPath) parts = withPlainRewrites(match, rewrite);
      else if (host) handler = remember(this.variants, host, () => ({ ...this.base, action: { ...action, host } }));
    }
    return parts.map((part) => ({ ...part, handler }));
  }

  private unread(match: Match, origin: Field | undefined, cause: string): Rule {
    this.scope.context.report(albFindings['listener-rule-unread'], origin, { cause });
    return { match, handler: this.variant(closed) };
  }

  private variant(action: Action): Handler {
    return remember(this.variants, canonicalJson(action), () => ({ ...this.base, action }));
  }

  /** A redirect depends on its listener, so `on` makes it. */
  private effectOf(reference: BackendReference): { action: Action; extras?: Extra[] } {
    const { context } = this.scope;
    if (!usesAction(reference)) return { action: { kind: 'forward', backends: [this.backend(reference)] } };
    if (!this.written) {
      const detail = `no annotation actions.${reference.name}, so the rule answers 503`;
      context.report(inputFindings['reference-dangling'], reference.origin, { detail });
      return { action: closed };
    }
    const { value: config, origin } = this.written;
    if (config.type === 'redirect') return { action: closed };
    if (config.type === 'fixed-response') {
      const { statuscode, messagebody = '', contenttype } = config.fixedresponseconfig;
      return fixedResponse(Number(statuscode), messagebody, contenttype, origin);
    }
    const { targetgroups = [], targetgroupstickinessconfig: sticky } = config.forwardconfig ?? {};
    if (targetgroups.length === 0 || targetgroups.some(({ servicename, weight }) => !servicename && weight !== 0)) {
      const cause = 'It forwards to a target group that the manifests do not define.';
      context.report(albFindings['listener-rule-unread'], origin, { cause });
      return { action: closed };
    }
    const backends = targetgroups.flatMap(({ servicename: name, serviceport, weight = 1 }) => {
      if (!name) return [];
      if (!subdomain.test(name)) reject(origin, 'A serviceName is no name of a Service.');
      const port = /^[1-9]\d{0,4}$/.test(String(serviceport))
        ? { port: Number(serviceport) }
        : { portName: String(serviceport) };
      return { ...this.backend({ kind: 'service', origin, name, port }), weight };
    });
    if (targetgroups.length > 1 && backends.some(({ broken, service }) => broken && !service))
      reject(origin, 'One Service of several is missing.');
    const seconds = sticky?.enabled ? (sticky.durationseconds ?? 3600) : undefined;
    return { action: { kind: 'forward', backends }, extras: extras.groupStickiness.of(seconds, origin) };
  }

  private backend(reference: BackendReference): Backend {
    const { group, frontend, context } = this.scope;
    const resolved = resolveBackend(reference, context.cluster, {});
    const isExternal = resolved.service?.externalName !== undefined;
    if (resolved.broken && resolved.service && !isExternal) reject(reference.origin, 'Its Service has no such port.');
    const plain = isExternal ? { ...resolved, broken: 'an ALB has no targets for an ExternalName Service' } : resolved;
    const config = targetConfig(group, this.member, plain);
    return asTargetGroup(plain, { config, api: 'Ingress', object: this.member.ingress.object }, frontend);
  }
}
