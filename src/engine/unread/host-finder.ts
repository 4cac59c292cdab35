// Finds the hosts that unread input may guard. It works on text, since the input may be a template or broken YAML,
// and errs towards more hosts: those that it gives are closed.
import { HostMap } from '../../analysis/host-map.ts';
import { append, lazy, remember, unique } from '../../base/collections.ts';
import { isObject } from '../../base/json.ts';
import { matchesStars } from '../../base/text.ts';
import { anyHost, type HostMatch, hostText, isDnsName, parseHost } from '../../ir/match.ts';
import { backendsOf, type Model, type Rule, rulesOf } from '../../ir/model.ts';
import type { Dialect } from '../../kit/contract.ts';
import { type Field, fieldsAt } from '../../source/field.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { ObjectName } from '../../source/manifest.ts';
import { manifestOf } from '../../source/origin.ts';
import { namesRouteOrGuard } from '../../source/unread/kinds-in-text.ts';
import { routeChangesIn } from '../../source/unread/route-commands.ts';
import { routeTask } from '../../source/unread/route-signs.ts';
import { hasHostlessRule } from '../../source/unread/sketch.ts';
import { printYaml } from '../../source/yaml.ts';

/** Told by identity. In any other list, `anyHost` stands only for the rules that name no host. */
export const everyHost = [anyHost];

/** The scalars after these keys, in YAML or JSON that may be damaged. */
function valuesAfter(keys: readonly string[], text: string): string[] {
  const after = new RegExp(
    `\\b(?:${keys.join('|')})["']?:[ \\t]*((?:\\[[^\\]]{0,2000}|[^,}\\n]*)(?:\\n[ \\t]*- [^:\\n]*$)*)`,
    'gm',
  );
  return Array.from(text.matchAll(after)).flatMap(([, values = '']) => values.match(/[\w*][-\w.*]*/g) ?? []);
}

const lastKeys = (paths: readonly string[]) =>
  paths.flatMap((path) => path.split('.').findLast((key) => key !== '*') ?? []);

/** Each placeholder of Helm, envsubst or a Template becomes `**`, as in `**.example.com`. */
const starred = (text: string) => text.replace(/\{\{[^{}\n]{0,200}\}\}|\$[{(]+\w{1,200}[^})\n]{0,200}[})]+/g, '**');

/** Whether a policy names all its targets, with no placeholder or selector. */
function showsTargets(text: string): boolean {
  const names = valuesAfter(['name'], /targetRefs?["']?:.*?(?=\nmetadata:|$)/s.exec(text)?.[0] ?? '');
  return names.length > 0 && !names.some((name) => name.includes('*')) && !text.includes('targetSelectors');
}

/** Whether an API group and a class seem to be one product's. */
function isVendorOf(group: string, className = ''): boolean {
  const words = className.split(/[-.]/);
  return words.some((word) => word.length > 3 && group.split('.').slice(-2, -1)[0]?.startsWith(word));
}

export class HostFinder {
  private readonly rules: readonly Rule[];
  readonly served = new HostMap<HostMatch>();
  private readonly byPattern = new Map<string, HostMatch[]>();
  /** The hosts behind each route, Service and load balancer, by its name. */
  private readonly byName = lazy(() => {
    const users = new Map<string, { kind: string; namespace: string; host: HostMatch }[]>();
    for (const balancer of this.model.balancers) {
      for (const { match, handler } of rulesOf(balancer)) {
        const add = (kind: string, { namespace, name }: ObjectName) =>
          append(users, name, { kind, namespace, host: match.host });
        add(manifestOf(handler.app.origin).kind, handler.app);
        add(balancer.app ? manifestOf(balancer.app.origin).kind : 'Gateway', balancer);
        for (const backend of backendsOf(handler.action)) add('Service', backend);
      }
    }
    return users;
  });

  constructor(
    private readonly model: Model,
    private readonly kinds: Kinds,
    private readonly sources: readonly Dialect[],
    /** A policy may guard a route that shows nothing of the kind itself. */
    private readonly hasPolicies: boolean,
  ) {
    this.rules = model.balancers.flatMap(rulesOf);
    for (const { match } of this.rules) if (match.host.kind !== 'any') this.served.at(match.host, () => match.host);
  }

  /** The served hosts that a text names. Those in URLs, e-mail addresses and the prefixes of labels do not count. */
  mentioned(text: string): HostMatch[] {
    const names = starred(text)
      .toLowerCase()
      .match(/(?<![-\w.*@]|:\/\/)[-\w*]+(?:\.[-\w*]+)+(?![-\w.*]|\/[-\w.]+["']?:)/g);
    return unique(names ?? []).flatMap((name) => {
      if (name.includes('**')) return /\w/.test(name) ? remember(this.byPattern, name, () => this.matching(name)) : [];
      const host = parseHost(name, 'many-labels');
      if (host.kind !== 'exact')
        return this.served.hosts.filter(({ kind, value }) => kind !== 'exact' && value === host.value);
      return isDnsName(name) && this.served.covering(host).length > 0 ? [host] : [];
    });
  }

  named(name: string, namespaces: readonly string[], kind?: string): HostMatch[] {
    const isThere = (namespace: string) => !namespace || namespaces.length === 0 || namespaces.includes(namespace);
    const users = this.byName().get(name) ?? [];
    return users.flatMap((user) => (isThere(user.namespace) && user.kind === (kind ?? user.kind) ? user.host : []));
  }

  private within(namespaces: readonly string[]): HostMatch[] {
    const isWithin = ({ namespace }: ObjectName) => !namespace || namespaces.includes(namespace);
    return this.model.balancers.flatMap((balancer) =>
      rulesOf(balancer).flatMap(({ match, handler }) =>
        isWithin(handler.app) || namespaces.includes(balancer.namespace) ? match.host : [],
      ),
    );
  }

  /** For text that did not become a routing object. The less it shows of where it applies, the more hosts it gets. */
  ofText(text: string): HostMatch[] {
    const changes = routeChangesIn(text).filter(({ mayGuard }) => mayGuard);
    const hidesHost =
      changes.length > 0 && /--hostname[= ]["']?\*\*["']?(?:\s|$)/.test(starred(text.replace(/\$\w+/g, '**')));
    if (hidesHost || changes.some(({ names, namespaces }) => !names && namespaces.length === 0)) return everyHost;
    const document = routeTask.test(text) ? `kind: Route\n${text.replaceAll('hostname:', 'host:')}` : text;
    const shown = this.ofDocument(document);
    const changed = changes.flatMap(({ kind, names, namespaces }) =>
      names ? names.flatMap((name) => this.named(name, namespaces, kind)) : this.within(namespaces),
    );
    return shown === everyHost ? shown : [...shown, ...changed];
  }

  private ofDocument(written: string): HostMatch[] {
    const text = starred(written);
    const kindNames = unique(valuesAfter(['kind'], text));
    const groups = valuesAfter(['apiVersion'], text);
    const declared = kindNames.flatMap((kind) => {
      const named = this.kinds.named(kind);
      const inGroup = named.filter(({ group }) => groups.includes(group));
      return inGroup.length > 0 ? inGroup : named.slice(0, 1);
    });
    const has = (role: string) => declared.some((kind) => kind.role === role);
    const isOfController = this.sources.some(({ controllerMarks }) => controllerMarks?.test(text));
    if (has('controller') || (isOfController && !has('route'))) return everyHost;
    // One that acts on the source's own proxies may refuse whatever it does not list.
    if (declared.some((kind) => kind.actsOnPods && this.sources.some(({ kinds }) => kinds.includes(kind))))
      return everyHost;
    const isHarmless = (kind: string) =>
      this.kinds.named(kind).length > 0
        ? kind !== 'Service' && this.kinds.named(kind).every(({ role }) => role === 'neighbour')
        : ['', ...groups].some((group) => this.kinds.isHarmless({ group, kind }));
    if (kindNames.length > 0 && kindNames.every(isHarmless) && !namesRouteOrGuard(written, this.kinds)) return [];

    const hostKeys = lastKeys(declared.flatMap(({ hosts = [] }) => hosts));
    const own = hostKeys.length > 0 ? valuesAfter(hostKeys, text) : [];
    const coversSiblings = /wildcardPolicy["']?:\s*["']?Subdomain/.test(text);
    const taken = own.flatMap((name) => this.takenBy(coversSiblings ? name.replace(/^[^.]*/, '*') : name));
    const hosts = [...this.mentioned(written), ...taken];
    const mayGuard = has('policy') || (has('route') && (this.hasPolicies || /annotations|filters/.test(text)));
    const hidesHost = own.some((name) => !/\w/.test(name));
    if (has('route') && mayGuard && hidesHost) return everyHost;
    const lacksHost = own.length === 0 || hasHostlessRule(text);
    if (!lacksHost && !hidesHost && !has('policy') && !has('balancer')) return hosts;
    const namespaces = valuesAfter(['namespace'], text).filter((name) => !name.includes('*'));
    const nameKeys = unique(['name', ...lastKeys(declared.flatMap(({ references = [] }) => references))]);
    // An Ingress that shows in full that it guards nothing may be another form of its namesake. To share a Service is no more.
    const isPlain = kindNames.join() === 'Ingress' && !mayGuard && !/\*\*|\btls\b/.test(text);
    const related = unique(valuesAfter(nameKeys, text)).flatMap((name) =>
      this.named(name, namespaces, isPlain ? 'Ingress' : undefined),
    );
    const showsBackend = /\b(?:to|backend|backendRefs)["']?:\s*\S/.test(text);
    const hasTargets = declared.some(
      ({ role, references }) => role === 'policy' && references?.some((path) => path.includes('target')),
    );
    const hidesTargets = hasTargets
      ? !showsTargets(text)
      : mayGuard && !showsBackend && hosts.length + related.length === 0;
    if (hidesTargets && namespaces.length === 0) return everyHost;
    // A Route with no host gets one of its own.
    const takesAnyHost = has('route') && mayGuard && lacksHost && !kindNames.includes('Route');
    return [...hosts, ...related, ...(hidesTargets ? this.within(namespaces) : []), ...(takesAnyHost ? [anyHost] : [])];
  }

  /** For an object of an unknown kind: the hosts that it names, and those of what it is attached to. */
  ofUnknown(object: Field): HostMatch[] {
    const { namespace, group, body } = object.manifest;
    const namespaces = namespace ? [namespace] : [];
    const valuesAt = (...paths: string[]) => paths.flatMap((path) => fieldsAt(object, path)).map(({ shown }) => shown);
    const targets = valuesAt('spec.targetRef', 'spec.targetRefs.*');
    const references = targets.filter(isObject);
    const attached = references.flatMap(({ name, kind }) => this.named(String(name), namespaces, String(kind)));
    const selected = valuesAt('spec.selector.matchLabels.*', 'spec.workloadSelector.labels.*');
    // Such as Kong's global plugins, and Istio's policies for its ingress gateway.
    const isForController =
      valuesAt('metadata.labels.global').length > 0 || selected.some((label) => /ingress/.test(String(label)));
    const text = printYaml({ ...body, apiVersion: undefined, metadata: undefined });
    // An object that names a class and no host sets up its controller, as AKS's NginxIngressController does.
    const [configuredClass] = /host|fqdn|routes/i.test(text) ? [] : valuesAt('spec.ingressClassName');
    // With an unknown controller, a wildcard may be a rule of its own for every host below.
    const wildcards = this.sources.some(({ isGeneric }) => isGeneric) ? (text.match(/\*(?:\.[-\w]+){2,}/g) ?? []) : [];
    const isBeside = (other: string) => !namespace || !other || other === namespace;
    const onBalancers = this.model.balancers.filter(({ app, front, name }) => {
      const isOfClass =
        isVendorOf(group, front?.className) ||
        this.kinds.find(object.manifest)?.classes?.includes(front?.className ?? '');
      if (configuredClass && configuredClass === front?.className) return true;
      const isWide = isOfClass && selected.length + targets.length === 0;
      if (isOfClass && isForController) return true;
      if (references.some((target) => target.kind === 'GatewayClass' && target.name === front?.className)) return true;
      return app && isBeside(app.namespace) && (isWide || selected.includes(name));
    });
    const selectsByLabel = valuesAt('spec.targetSelectors').length > 0;
    if (selectsByLabel && !namespace) return everyHost;
    return [
      ...this.mentioned(text),
      ...wildcards.flatMap((name) => this.takenBy(name)),
      ...attached,
      ...(selectsByLabel ? this.within(namespaces) : []),
      ...onBalancers.flatMap(rulesOf).map(({ match }) => match.host),
    ];
  }

  /** What a route with this host, which may be a wildcard or hold placeholders, takes requests from. */
  private takenBy(name: string): HostMatch[] {
    if (!name.includes('**')) return isDnsName(name.replace(/^\*\./, '')) ? [parseHost(name, 'many-labels')] : [];
    return [anyHost, ...this.served.hosts.filter(({ kind }) => kind !== 'exact')];
  }

  private matching(pattern: string): HostMatch[] {
    return this.served.hosts.filter((host) => matchesStars(pattern, hostText(host) ?? ''));
  }
}
