// What each location does with a request, in the order of NGINX's phases: redirects by annotation come first, then the
// redirect to HTTPS, and only then the guards.
// https://github.com/kubernetes/ingress-nginx/blob/controller-v1.15.1/rootfs/etc/nginx/template/nginx.tmpl
import { none, remember } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import {
  type Action,
  type Backend,
  type Guard,
  type Handler,
  type HeaderEdit,
  plainHandler,
  type Rule,
  type Scheme,
} from '../../src/kit/ir.ts';
import type { Field } from '../../src/kit/manifests.ts';
import { anyPath, type Condition, literalPath, type PathMatch, type Rewrite } from '../../src/kit/matching.ts';
import { type BackendReference, resolveBackend } from '../shared/ingress/backends.ts';
import type { AnnotatedIngress } from './annotated.ts';
import { type Canary, upstreamKey } from './canary.ts';
import type { Controller } from './controller.ts';
import type { Guards } from './guards.ts';
import type { Name } from './hosts.ts';
import { type Block, fixedRewrite } from './paths.ts';
import { type Location, orderedLocations, type Server } from './servers.ts';
import { type Effect, HostSnippets, refusal, refusesAll } from './snippets/host.ts';

/** A rule without its host, so that a server's aliases share it. */
interface Step {
  readonly path: PathMatch;
  readonly conditions?: readonly Condition[];
  readonly rewrite?: Rewrite;
  readonly handler: Handler;
}

export interface Surroundings {
  readonly controller: Controller;
  readonly canaries: ReadonlyMap<string, Canary>;
  readonly context: LiftContext;
}

const startsWithAny = ({ path }: Location, prefixes: readonly string[]) =>
  prefixes.some((prefix) => path.startsWith(prefix));

/** The location whose backend gets every TLS connection for the host. */
function passthroughOf({ host, ingresses, locations }: Server): Location | undefined {
  const asking = [...ingresses].find(({ passthrough }) => passthrough);
  if (!asking?.passthrough) return undefined;
  const root = locations.get('/');
  if (!root?.backend || !/^[^*]/.test(host))
    return asking.options.ignored(asking.passthrough, 'Passthrough needs an exact host with the path /.');
  for (const location of locations.values()) {
    if (location !== root)
      location.owner.options.ignored(location.origin, 'With ssl-passthrough, all HTTPS goes to the backend of /.');
  }
  return root;
}

/** The rules of one server, under any of its names. */
export class ServerRules {
  private readonly ingresses: readonly AnnotatedIngress[];
  private readonly hostGuards: Record<Scheme, readonly Guard[]>;
  private readonly clientHeaders: Guards['clientHeaders'];
  private readonly passthrough: Location | undefined;
  /** The oldest with a proxy-ssl-secret, whose check the locations without one inherit. */
  private readonly backendChecker: AnnotatedIngress | undefined;
  private readonly snippets: HostSnippets;
  private readonly blocks: readonly Block[];
  private readonly handlers = new Map<object, Map<string, Handler>>();

  constructor(
    private readonly server: Server,
    blocks: readonly Block[],
    private readonly around: Surroundings,
  ) {
    this.ingresses = [...server.ingresses];
    this.snippets = new HostSnippets(server, blocks, around);
    this.blocks = this.snippets.blocks;
    const snippets = this.snippets.guards;
    const certified = this.ingresses.find(({ guards }) => guards.clientCertificate.length > 0);
    const first = certified?.guards.clientCertificate[0];
    for (const { guards, options } of this.ingresses) {
      const [own] = guards.clientCertificate;
      if (own && own.origin.text() !== first?.origin.text())
        options.ignored(own.origin, 'The oldest Ingress that asks for client certificates decides for the host.');
    }
    this.hostGuards = { http: snippets, https: [...snippets, ...(certified?.guards.clientCertificate ?? none)] };
    this.clientHeaders = certified?.guards.clientHeaders;
    this.backendChecker = this.ingresses.find(({ backendAuthority }) => backendAuthority);
    this.passthrough = passthroughOf(server);
  }

  rules(name: Name, scheme: Scheme): Rule[] {
    const { host } = name;
    return this.steps(name, scheme).map(({ path, conditions = none, rewrite, handler }) => ({
      match: { host, path, conditions },
      rewrite,
      handler,
    }));
  }

  private steps(name: Name, scheme: Scheme): Step[] {
    const { twinOf } = name;
    if (twinOf?.wwwRedirect) {
      const status = this.around.controller.redirectStatus;
      const action: Action = {
        kind: 'redirect',
        status,
        host: this.server.host,
        dropsTrailingSlash: true,
        isBuiltIn: true,
      };
      return [{ path: anyPath, handler: this.handler(twinOf.wwwRedirect, twinOf, action, none) }];
    }
    if (scheme === 'https' && this.passthrough?.backend && name.host.value === this.server.host) {
      const { origin, owner, backend } = this.passthrough;
      const backends = [resolveBackend(backend, this.around.context.cluster, owner.traits)];
      // Passthrough skips the guards, but they do apply if the controller was not started with --enable-ssl-passthrough.
      const guards = [...this.hostGuards.https, ...owner.guards.all, ...this.snippets.restrictions(owner)];
      const action: Action = owner.isDenied ? { kind: 'deny' } : { kind: 'passthrough', backends };
      return [{ path: anyPath, handler: this.handler(origin, owner, action, guards) }];
    }
    if (this.snippets.reply) return this.hostReply(scheme);
    const upgrades = this.blocks.map((block) => (scheme === 'http' ? this.upgradeFor(block, name) : undefined));
    const root = this.blocks.findLast(({ location, own }) => !own && location.path === '/' && !location.isExact);
    const keepsSlash = root?.location.owner.upgrade.keepsSlash;
    // A location that only redirects to HTTPS can be left to the rule for `/`, unless a later location does something
    // else and would then take its requests.
    const lastOther = this.blocks.findLastIndex(
      ({ location, special }, index) =>
        special !== 'add-slash' && (!upgrades[index] || location.owner.upgrade.keepsSlash !== keepsSlash),
    );
    const steps = this.blocks.flatMap((block, index): Step[] => {
      const upgrade = upgrades[index];
      if (!upgrade) return this.byMethod(block, this.blockSteps(block, scheme, name));
      return root && block !== root && index > lastOther ? [] : [{ path: block.path, handler: upgrade }];
    });
    return [...this.appRoot(scheme), ...steps];
  }

  private hostReply(scheme: Scheme): Step[] {
    const [reply, holder] = [this.snippets.reply, this.snippets.holder(this.server)];
    if (!reply || !holder) return [];
    const { value, isFirst } = reply;
    const guards = [...this.hostGuards[scheme], ...this.around.controller.guards.early];
    const handler = this.sharedEffect(value, holder, scheme, () => this.snippets.replyEffect(value, [], '', guards));
    const rewrite = 'answer' in value ? undefined : fixedRewrite(value);
    return [...(isFirst ? [] : this.appRoot(scheme)), { path: anyPath, rewrite, handler }];
  }

  /** With `limit_except`, each method that it names has the steps, and the others are refused. */
  private byMethod({ location, own, special, path }: Block, steps: Step[]): Step[] {
    const { methods } = own?.scope ?? location.owner.snippets.location;
    if (!methods || special || steps.length === 0) return steps;
    const refuse = () => this.handler(location.origin, location.owner, refusal, none);
    const allowed = methods.names.flatMap((value) =>
      steps.map(
        (step): Step => ({ ...step, conditions: [{ on: 'method', name: '', value }, ...(step.conditions ?? none)] }),
      ),
    );
    return [...allowed, { path, handler: this.shared(location, 'method', refuse) }];
  }

  private appRoot(scheme: Scheme): Step[] {
    const owner = orderedLocations(this.server).find((location) => location.owner.appRoot)?.owner;
    if (!owner?.appRoot?.redirect) return [];
    const { origin, redirect, template = '' } = owner.appRoot;
    for (const { appRoot, options } of this.ingresses) {
      if (appRoot && appRoot.template !== owner.appRoot.template)
        options.ignored(appRoot.origin, 'The app-root of the longest path of a host wins.');
    }
    const handler = this.handler(origin, owner, redirect, this.hostGuards[scheme]);
    return [{ path: literalPath('exact', '/'), rewrite: { kind: 'full', path: template }, handler }];
  }

  private upgradeFor({ location, detour, special, own }: Block, { hasCertificate }: Name): Handler | undefined {
    const { owner, origin } = location;
    const { upgrade } = owner;
    const { noUpgradePaths, redirectStatus: status } = this.around.controller;
    if (special === 'add-slash' || detour?.redirect?.kind === 'redirect' || owner.isDenied) return undefined;
    if (own || owner.snippets.location.reply) return undefined;
    if (!(upgrade.always || (upgrade.withCertificate && hasCertificate))) return undefined;
    if (startsWithAny(location, noUpgradePaths)) return undefined;
    const action: Action = {
      kind: 'redirect',
      status,
      scheme: 'https',
      dropsTrailingSlash: !upgrade.keepsSlash,
      isBuiltIn: true,
    };
    return this.shared(location, 'upgrade', () => this.handler(origin, owner, action, none));
  }

  private blockSteps(block: Block, scheme: Scheme, { isCovered }: Name): Step[] {
    const { location, path, rewrite, detour, special, own } = block;
    const { owner, origin, backend } = location;
    const hostGuards = this.hostGuards[scheme];
    const answer = (action: Action, guards: readonly Guard[]) => {
      const key = `${special} ${action.kind} ${hostGuards.length}`;
      const handler = this.shared(location, key, () => this.handler(origin, owner, action, guards));
      return [{ path, rewrite: action.kind === 'redirect' ? rewrite : undefined, handler }];
    };
    if (own) {
      const handler = this.sharedEffect(block.isNested ? block : own, location, scheme, () =>
        this.snippets.ownEffect(block, hostGuards),
      );
      return [{ path, rewrite, handler }];
    }
    if (special === 'unreadable' || owner.isDenied) return answer({ kind: 'deny' }, none);
    if (special === 'add-slash') return answer({ kind: 'redirect', status: 301 }, hostGuards);
    const scope = owner.snippets.location;
    const { reply } = scope;
    if (reply) {
      const effect = () =>
        this.snippets.replyEffect(reply, [scope], location.path, [...hostGuards, ...owner.guards.early]);
      const handler = this.sharedEffect(location, location, scheme, effect);
      return [{ path, rewrite: 'answer' in reply ? undefined : rewrite, handler }];
    }
    if (detour?.redirect?.kind === 'redirect') return answer(detour.redirect, [...hostGuards, ...owner.guards.early]);
    if (!backend && !detour?.redirect) return isCovered ? answer({ kind: 'no-route' }, none) : [];
    if (!backend || detour?.redirect || owner.isUnmodelled)
      return answer({ kind: 'error' }, [...hostGuards, ...owner.guards.all]);
    if (refusesAll(this.snippets.guardsOf(owner, owner.guards.all))) return answer(refusal, none);
    const canary = this.around.canaries.size > 0 ? this.around.canaries.get(upstreamKey(backend)) : undefined;
    const forward = (key: string, shares: [BackendReference, number][]) =>
      this.shared(location, `${scheme} ${key} ${!!detour}`, () => this.forward(block, scheme, shares));
    if (!canary) return [{ path, rewrite, handler: forward('main', [[backend, 1]]) }];
    const chosen = canary.choices.map(({ condition, to }): Step => {
      const conditions = [condition];
      if (to === 'nobody') return { path, conditions, handler: this.handler(origin, owner, { kind: 'deny' }, none) };
      return { path, conditions, rewrite, handler: forward(to, [[to === 'main' ? backend : canary.backend, 1]]) };
    });
    const handler = forward('weighted', [
      [backend, canary.total - canary.weight],
      [canary.backend, canary.weight],
    ]);
    return [...chosen, { path, rewrite, handler }];
  }

  private forward({ location, detour }: Block, scheme: Scheme, shares: [BackendReference, number][]): Handler {
    const { owner, origin } = location;
    const { controller, context } = this.around;
    const tls = this.backendTls(owner, scheme);
    const backends = shares.map(([reference, weight]): Backend => {
      const backend = resolveBackend(reference, context.cluster, owner.traits);
      return weight === 1 && !tls && !owner.protocol ? backend : { ...backend, weight, tls, protocol: owner.protocol };
    });
    const isExempt = startsWithAny(location, controller.noLoginPaths);
    const { all, withoutLogin, hidesAuthorization } = owner.guards;
    const own = this.snippets.guardsOf(owner, isExempt ? withoutLogin : all);
    const edits: HeaderEdit[] = [...(this.clientHeaders?.[scheme] ?? none)];
    if (hidesAuthorization && !isExempt)
      edits.push({ origin: hidesAuthorization, operation: 'remove', name: 'Authorization', value: none });
    if (detour && owner.forwardedPrefix) edits.push(owner.forwardedPrefix);
    edits.push(...this.snippets.requestEdits(owner));
    const host = owner.upstreamHost?.replaceAll('$service_name', location.backend?.name ?? '');
    return {
      origin,
      app: owner.ingress.app,
      guards: this.hostGuards[scheme].length > 0 ? [...this.hostGuards[scheme], ...own] : own,
      action: { kind: 'forward', backends, host },
      requestHeaders: edits.length > 0 ? [...owner.requestHeaders, ...edits] : owner.requestHeaders,
      responseHeaders: this.snippets.responseEdits(owner, scheme, own),
      extras: none,
    };
  }

  private backendTls(owner: AnnotatedIngress, scheme: Scheme): Backend['tls'] {
    const tls = owner.backendTls[scheme];
    if (!tls) return undefined;
    const checker = owner.backendAuthority ? owner : this.backendChecker;
    if (!checker?.backendAuthority || !checker.verifiesBackend) return tls;
    const names = checker.backendName ? [checker.backendName] : none;
    return { ...tls, verify: { authorities: [checker.backendAuthority], names } };
  }

  private handler(origin: Field, { ingress }: AnnotatedIngress, action: Action, guards: readonly Guard[]): Handler {
    return { ...plainHandler(origin, ingress.app, action), guards };
  }

  private sharedEffect(source: object, { origin, owner }: Location, scheme: Scheme, make: () => Effect): Handler {
    return this.shared(source, `snippet ${this.hostGuards[scheme].length}`, () => {
      const effect = make();
      return { ...plainHandler(origin, owner.ingress.app, effect.action), ...effect };
    });
  }

  private shared(source: object, key: string, make: () => Handler): Handler {
    const byKey = remember(this.handlers, source, () => new Map<string, Handler>());
    return remember(byKey, key, make);
  }
}
