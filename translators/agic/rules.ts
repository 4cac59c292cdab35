// The rules of one listener of the gateway: its paths in the order written, and then its default.
import type { Annotation } from '../../src/kit/annotations.ts';
import { remember } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type Action,
  type Guard,
  type GuardOf,
  type Handler,
  plainHandler,
  type Rule,
  type Site,
} from '../../src/kit/ir.ts';
import { anyPath, type HostMatch, type LiteralPath, type Match } from '../../src/kit/matching.ts';
import { gatewayWafPolicy, resourceId, wafGuard } from '../shared/microsoft/resources.ts';
import type { AnnotatedIngress } from './annotated.ts';
import { vocabulary } from './annotations.ts';
import { untunedBackend } from './backends.ts';
import type { Controller } from './controller.ts';
import type { Entry, GatewayListener } from './listeners.ts';
import type { Placed } from './order.ts';
import { matchOf, overridePath } from './paths.ts';
import type { Address } from './rewrite-conditions.ts';
import { effectsKey, effectsOf } from './rewrite-effects.ts';
import { type RewriteSet, twoRewrites } from './rewrites.ts';
import { readSslProfile, type SslProfile } from './tls.ts';

type HostlessRule = Omit<Rule, 'match'> & { readonly path: LiteralPath };

function networkOf({ privateBy: origin }: AnnotatedIngress): Guard[] {
  return origin ? [{ kind: 'private-network', origin }] : [];
}

/** What is not an ID, such as a pipeline's variable, would attach no policy. It guards until one is named in its place. */
function namedFirewall({ value, origin }: Annotation): GuardOf<'firewall'> {
  const guard = wafGuard(value, origin);
  return resourceId.safeParse(value).success ? guard : { ...guard, vocabulary };
}

export class ListenerRules {
  private readonly rules = new Map<GatewayListener, Map<string, HostlessRule[]>>();
  private readonly profiles = new Map<AnnotatedIngress, SslProfile>();
  private readonly redirects = new Map<AnnotatedIngress, Handler>();

  constructor(
    private readonly controller: Controller,
    private readonly context: LiftContext,
  ) {}

  rulesOf({ listener, host, isCover, hidesOthers, guards }: Placed): Rule[] {
    const { owner } = listener;
    const refusal = (match: Match, action: Action): Rule => ({
      match,
      handler: { ...plainHandler(owner.object, owner.app, action), guards: networkOf(owner) },
    });
    const everyPath = { host, path: anyPath, conditions: [] };
    if (isCover) return hidesOthers ? [refusal(everyPath, { kind: 'deny' })] : [];
    const prohibited = this.controller.prohibited.within(host);
    const own = this.sharedPathMap(listener, host).map(({ path, rewrite, handler }) => ({
      match: { ...everyPath, path },
      rewrite,
      handler: guards.length > 0 ? { ...handler, guards: [...handler.guards, ...guards] } : handler,
    }));
    // The gateway's own default is an empty pool, which answers 502.
    const rest = hidesOthers && own.at(-1)?.match.path !== anyPath ? [refusal(everyPath, { kind: 'no-route' })] : [];
    return [...prohibited.map((match) => refusal(match, { kind: 'deny', hidesPath: true })), ...own, ...rest];
  }

  sitesOf({ listener, host, isCover }: Placed): Site[] {
    return listener.site && !isCover ? [{ ...listener.site, host, extras: this.profileOf(listener)?.extras }] : [];
  }

  private profileOf({ owner, site }: GatewayListener): SslProfile | undefined {
    const { sslProfile } = owner;
    return site && sslProfile && remember(this.profiles, owner, () => readSslProfile(sslProfile, this.context));
  }

  /** A listener's hosts share their rules, unless a rewrite's condition tells them apart. */
  private sharedPathMap(listener: GatewayListener, host: HostMatch): HostlessRule[] {
    const address = { scheme: listener.scheme, port: listener.port, host };
    const key = Array.from(listener.ingresses, ({ rewrites }) => effectsKey(rewrites, address)).join();
    const known = remember(this.rules, listener, () => new Map());
    return remember(known, key, () => this.pathMap(listener, address));
  }

  private pathMap(listener: GatewayListener, address: Address): HostlessRule[] {
    const { paths, fallback, fallbackRewrites, redirecting } = listener;
    const [upgrading] = redirecting;
    const rules = [...paths].flatMap(([pattern, entry]) => {
      const [path, { ingress }] = [matchOf(pattern), entry];
      if (redirecting.has(ingress)) return { path, handler: this.redirect(ingress) };
      return this.forward(entry, path, ingress.rewrites, listener, address);
    });
    if (!upgrading)
      return fallback ? [...rules, ...this.forward(fallback, anyPath, fallbackRewrites, listener, address)] : rules;
    // The default is the same redirect, so a path needs its own only ahead of one that is served.
    const needed = rules.slice(0, rules.findLastIndex(({ handler }) => handler.action.kind !== 'redirect') + 1);
    return [...needed, { path: anyPath, handler: this.redirect(upgrading) }];
  }

  private redirect(ingress: AnnotatedIngress): Handler {
    const action = { kind: 'redirect', status: 301, scheme: 'https', isBuiltIn: true } as const;
    return remember(this.redirects, ingress, () => ({
      ...plainHandler(ingress.redirect ?? ingress.object, ingress.app, action),
      guards: networkOf(ingress),
    }));
  }

  /** A path's WAF policy replaces its listener's, which replaces the gateway's. */
  private firewall({ ingress }: Entry, isDefault: boolean, { owner, hasOwnersWaf }: GatewayListener) {
    const policy = (isDefault ? undefined : ingress.wafPolicy) ?? (hasOwnersWaf ? owner.wafPolicy : undefined);
    const guard = policy ? namedFirewall(policy) : this.controller.firewall(ingress.object);
    return (
      guard && { guards: [guard], extras: gatewayWafPolicy.of({ id: guard.name, isOfGateway: !policy }, guard.origin) }
    );
  }

  private forward(
    entry: Entry,
    path: LiteralPath,
    set: RewriteSet | undefined,
    listener: GatewayListener,
    address: Address,
  ): HostlessRule[] {
    const { ingress, listed } = entry;
    const settings = ingress.rules.length > 0 ? ingress.settings : undefined;
    const name = listener.names.find((one) => !/[*?]/.test(one));
    const backend =
      settings?.resolve(entry.backend, name, listed?.path) ?? untunedBackend(entry.backend, this.context.cluster);
    const firewall = this.firewall(entry, path === anyPath, listener);
    const prefix = settings?.pathPrefix;
    return effectsOf(set, address, path, this.context).map((effects) => {
      const { host = settings?.hostname?.value, requestHeaders, responseHeaders } = effects;
      const handler: Handler = {
        origin: entry.origin,
        app: ingress.app,
        action: { kind: 'forward', backends: [backend], host },
        guards: [
          ...networkOf(ingress),
          ...(firewall?.guards ?? []),
          ...(this.profileOf(listener)?.guards ?? []),
          ...effects.guards,
          ...(prefix && effects.newPaths > 0 ? [twoRewrites(prefix.origin)] : []),
          ...ingress.unknownGuards,
        ],
        requestHeaders,
        responseHeaders,
        extras: firewall?.extras ?? [],
      };
      return { path: effects.path, handler, rewrite: prefix ? overridePath(path, prefix.value) : effects.rewrite };
    });
  }
}
