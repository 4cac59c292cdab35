// Traefik makes a router of each path. Ingresses do not merge: each path has only its own Ingress's annotations.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/ingress-nginx/translator.go
import { remember, unique } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Action, HeaderEdit, Scheme } from '../../../src/kit/ir.ts';
import { ageIsKnown, type Field } from '../../../src/kit/manifests.ts';
import { anyPath, literalPath, type PathRule } from '../../../src/kit/matching.ts';
import type { BackendReference } from '../../shared/ingress/backends.ts';
import { type Canary, upstreamKey } from '../canary.ts';
import { PathReader, stemOf } from '../paths.ts';
import { canaryRouters } from './canary.ts';
import { pathRules, type WrittenPath } from './detours.ts';
import { swapFindings } from './findings.ts';
import type { ProviderIngress } from './ingress.ts';
import { answer, type Chain, type Step, stepsOf } from './middlewares.ts';
import type { ProviderSnippet } from './snippets.ts';

export interface Router extends Record<Scheme, readonly Step[]> {
  readonly owner: ProviderIngress;
  readonly origin: Field;
  /** As a manifest writes them. The empty one is any host. */
  readonly hosts: readonly string[];
  /** The length of its rule. The highest wins, however broad its host or path. */
  readonly priority: number;
}

const call = (matcher: string, text: string) => `${matcher}(${JSON.stringify(text)})`;

function pathText({ text, kind }: WrittenPath): string {
  if (!text) return '';
  if (kind !== 'prefix') return kind === 'exact' ? call('Path', text) : call('PathRegexp', `(?i)^${text}`);
  const bare = text.replace(/\/$/, '');
  return bare ? `(${call('Path', bare)} || ${call('PathPrefix', `${bare}/`)})` : call('PathPrefix', '/');
}

/** `buildRule` */
function ruleText(hosts: readonly string[], path: WrittenPath): string {
  const named = hosts.filter(Boolean).map((host) => call('Host', host));
  return [named.length > 1 ? `(${named.join(' || ')})` : named[0], pathText(path)].filter(Boolean).join(' && ');
}

const withHeader =
  (edit: HeaderEdit) =>
  (step: Step): Step => ({
    ...step,
    handler: { ...step.handler, responseHeaders: [...step.handler.responseHeaders, edit] },
  });

const upgrade: Action = { kind: 'redirect', status: 308, scheme: 'https', isBuiltIn: true };
const everyPath: WrittenPath = { text: '', kind: 'prefix' };

export class Routers {
  readonly all: Router[] = [];
  private readonly paths: PathReader;
  private readonly regexHosts = new Set<string>();
  private readonly aliasOwners = new Map<string, ProviderIngress>();
  private readonly serverSnippets = new Map<string, ProviderSnippet>();
  private readonly twins = new Set<string>();
  private hasCatchAll = false;

  /** `named` are the hosts of every admitted Ingress, those with passthrough too. */
  constructor(
    ingresses: readonly ProviderIngress[],
    private readonly named: ReadonlySet<string>,
    private readonly canaries: ReadonlyMap<string, Canary>,
    private readonly context: LiftContext,
  ) {
    this.paths = new PathReader(context);
    for (const owner of ingresses) {
      const { serverSnippet } = owner;
      const aliases = owner.options.field('server-alias');
      for (const alias of owner.aliases)
        this.checkAge(remember(this.aliasOwners, alias, () => owner).options.object, aliases);
      for (const { host = '' } of owner.ingress.rules) {
        if (owner.usesRegex) this.regexHosts.add(host);
        const first = serverSnippet && remember(this.serverSnippets, host, () => serverSnippet).origin;
        if (first && first.shown !== serverSnippet.origin.shown) this.checkAge(first, serverSnippet.origin);
      }
    }
    for (const owner of ingresses) {
      for (const { origin, host = '', path: text, type, backend } of owner.ingress.paths) {
        const kind = type === 'Exact' ? 'exact' : this.regexHosts.has(host) ? 'regex' : 'prefix';
        if (backend.kind === 'service') this.add(owner, origin, host, { text, kind }, backend);
      }
      this.addDefaultBackend(owner);
    }
  }

  private checkAge({ manifest }: Field, rival: Field | undefined): void {
    if (!rival || rival.manifest === manifest || ageIsKnown(manifest, rival.manifest)) return;
    const cause = 'The oldest Ingress gets an alias or a server-snippet, and the input does not show which that is.';
    this.context.report(swapFindings['swap-not-modelled'], rival, { cause, remedy: 'Keep it on one Ingress.' });
  }

  private addDefaultBackend(owner: ProviderIngress): void {
    const { defaultBackend: backend, rules } = owner.ingress;
    if (backend?.kind !== 'service') return;
    const { origin } = backend;
    if (owner.password) {
      const cause = 'It asks for no password before a defaultBackend.';
      this.context.report(swapFindings['swap-guard-ignored'], origin, { cause, remedy: 'Write it as the path /.' });
    }
    const bare = {
      ...owner,
      password: undefined,
      satisfy: owner.password ? undefined : owner.satisfy,
      isUnavailable: false,
      responseHeaders: [],
    };
    const hosts = unique(rules.map(({ host = '' }) => host));
    // The routers of all its hosts get one name, so one replaces the others.
    if (hosts.length > 1) {
      const cause = 'A defaultBackend serves only one of the hosts of its Ingress.';
      this.context.report(swapFindings['swap-unpredictable'], origin, { cause, remedy: 'Write it as the path /.' });
    }
    for (const host of hosts) this.add(bare, origin, host, everyPath, backend);
    if (rules.length > 0 || this.hasCatchAll) return;
    this.hasCatchAll = true;
    const chain: Chain = {
      owner: { ...bare, transport: {}, traits: { ...bare.traits, affinity: undefined }, clientCheck: undefined },
      origin,
      detour: owner.rewrite,
      serverSnippet: undefined,
      shares: [[backend, 1]],
    };
    this.push(chain, [''], Number.NEGATIVE_INFINITY, this.rulesFor(chain, [''], everyPath));
  }

  private rulesFor(chain: Chain, hosts: readonly string[], path: WrittenPath): PathRule[] {
    const rules = pathRules(path, chain.detour, this.paths);
    if (typeof rules !== 'string') return rules;
    if (rules.includes('not valid RE2')) {
      this.context.report(swapFindings['swap-not-served'], chain.origin, {
        cause: 'Go cannot read the regex.',
        detail: rules,
      });
      return [];
    }
    this.context.report(inputFindings['regex-unreadable'], chain.origin, { detail: rules });
    const https = [
      { path: literalPath('starts-with', stemOf(path.text), true), handler: answer(chain, { kind: 'deny' }) },
    ];
    this.all.push({ ...chain, hosts, priority: ruleText(hosts, path).length, http: https, https });
    return [];
  }

  private add(owner: ProviderIngress, origin: Field, host: string, path: WrittenPath, backend: BackendReference): void {
    const aliases = owner.aliases.filter(
      (alias) => !this.named.has(alias) && this.aliasOwners.get(alias)?.ingress === owner.ingress,
    );
    const hosts = host ? [host, ...aliases] : [host];
    if (host && aliases.includes('')) {
      const [at, cause] = [owner.options.field('server-alias') ?? origin, 'One of the aliases is empty.'];
      owner.options.report(swapFindings['swap-not-served'], at, { cause });
      return;
    }
    const rule = ruleText(hosts, path);
    if (!rule) {
      this.context.report(swapFindings['swap-not-served'], origin, {
        cause: 'With no host and no path, its rule is empty.',
      });
      return;
    }
    const canary = path === everyPath ? undefined : this.canaries.get(upstreamKey(backend));
    const chain: Chain = {
      owner,
      origin,
      detour: owner.rewrite?.target === path.text ? undefined : owner.rewrite,
      serverSnippet: this.serverSnippets.get(host),
      shares: canary
        ? [
            [backend, canary.total - canary.weight],
            [canary.backend, canary.weight],
          ]
        : [[backend, 1]],
    };
    const rules = this.rulesFor(chain, hosts, path);
    this.push(chain, hosts, Buffer.byteLength(rule), rules);
    this.addTwin(owner, host);
    if (!canary) return;
    for (const { tests, choices } of canaryRouters(canary)) {
      for (const { conditions, to } of choices) {
        const chosen: Chain = { ...chain, shares: [[to === 'main' ? backend : canary.backend, 1]] };
        this.push(chosen, hosts, Buffer.byteLength(`(${rule}) && (${tests})`), rules, conditions);
      }
    }
  }

  private push(
    chain: Chain,
    hosts: readonly string[],
    priority: number,
    rules: readonly PathRule[],
    conditions: Step['conditions'] = [],
  ): void {
    const { owner, origin, serverSnippet } = chain;
    const only = (action: Action): Step[] => rules.map(({ path }) => ({ path, handler: answer(chain, action) }));
    const served = () =>
      owner.isBroken || serverSnippet?.isBroken ? [] : rules.flatMap((rule) => stepsOf(chain, rule));
    const narrowed = (steps: Step[]) =>
      conditions.length > 0
        ? steps.map((step) => ({ ...step, conditions: [...conditions, ...(step.conditions ?? [])] }))
        : steps;
    const steps = narrowed(owner.isUnavailable ? only({ kind: 'error' }) : served());
    const http = owner.upgrades && !owner.isUnavailable ? narrowed(only(upgrade)) : steps;
    const https = owner.hsts ? steps.map(withHeader(owner.hsts)) : steps;
    this.all.push({ owner, origin, hosts, priority, http, https });
  }

  private addTwin(owner: ProviderIngress, host: string): void {
    const { wwwRedirect: origin } = owner;
    const twin = host.startsWith('www.') ? host.slice(4) : `www.${host}`;
    if (!origin || owner.isUnavailable || !/^[^*]/.test(host) || this.named.has(twin) || this.twins.has(twin)) return;
    this.twins.add(twin);
    const https = [
      { path: anyPath, handler: answer({ owner, origin }, { kind: 'redirect', status: 308, host, isBuiltIn: true }) },
    ];
    this.all.push({ owner, origin, hosts: [twin], priority: call('Host', twin).length, http: https, https });
  }
}
