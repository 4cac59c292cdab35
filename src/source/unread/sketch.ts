// What the text of an overlay or a release shows before it is rendered. Every doubt counts against leaving it unrendered.

import { lazy } from '../../base/collections.ts';
import type { Kinds } from '../kinds.ts';
import { routingKindsIn } from './kinds-in-text.ts';

const wordsIn = (text: string) => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** A name is put together from a prefix, a variable and the like, so it is looked for word by word. */
export class Words {
  constructor(private readonly sets: readonly ReadonlySet<string>[]) {}

  static of(text: string): Words {
    return new Words([new Set(wordsIn(text))]);
  }

  with(others: readonly Words[]): Words {
    return new Words([this, ...others].flatMap(({ sets }) => sets));
  }

  /** One word may be two that a template has joined. A number is taken whole. */
  spell(name: string): boolean {
    const has = (word: string) => this.sets.some((set) => set.has(word));
    const isJoined = (word: string) =>
      /^\D/.test(word) && Array.from(word.slice(0, 63)).some((_, at) => has(word.slice(0, at)) && has(word.slice(at)));
    const words = wordsIn(name);
    return words.length > 0 && words.every((word) => has(word) || isJoined(word));
  }
}

/** Whether an Ingress has a default backend, or more rules than hosts. */
export function hasHostlessRule(text: string): boolean {
  const count = (key: RegExp) => text.match(key)?.length ?? 0;
  return text.includes('defaultBackend') || count(/(?<![-\w.])http["']?:(?!\/)/g) > count(/\bhost["']?:/g);
}

/** Wildcards, patterns, and hosts that are left empty or taken out. */
const looseHost =
  /["'\s`=,[]\*(?:\.\w|["'])|Subdomain|Host(?:Regexp|SNI)|\bhost: *\r?\n|\bhost(?:name)?s?["']?: *(?:""|''|\[\]|null|~)|server-alias["']?:.{0,500}~|\bremove\b[\s\S]{0,60}\/host|\/host[\s\S]{0,60}\bremove\b/;
const ownAddress = /\btype["']?: *["']?(?:LoadBalancer|NodePort)|hostNetwork["']?: *true|hostPort|externalIPs/;
/** The Ingresses of a group share the settings of one load balancer. */
const inGroup = /\/group\.name\b/;
/** What it deploys or fetches is not in its text. */
const leadsOn =
  /toolkit\.fluxcd\.io\/|helm\.\w+\.io\/v|argocd\.argoproj\.io\/secret-type|kind["']?: *["']?Application(?:Set)?\b|^helmCharts:/im;

/** A route of Gateway API with no hostnames takes its listener's, and one of Traefik with no `Host` takes any. */
function hidesHosts(text: string): boolean {
  const isHostless = (document: string) =>
    hasHostlessRule(document) ||
    /^ {0,4}backend:/m.test(document) ||
    (document.includes('parentRefs') && !document.includes('hostnames')) ||
    /\bmatch["']?: +(?! |.{0,500}Host\()\S/.test(document);
  return text.split(/^---/m).some(isHostless);
}

const valuesAfter = (key: RegExp, text: string) => Array.from(text.matchAll(key), ([, value = '']) => value);
const nameKey = /\b(?:name|namePrefix|nameSuffix|(?:full)?nameOverride|\w{0,60}[sS]ecret\w{0,60})["']?:(.*)/g;
/** A patch or a replacement may take a name from anywhere. */
const renames = /\/metadata\/name\b|fieldPaths[\s\S]{0,500}?metadata\.name\b/;

/** Or the name of a Namespace. */
const namespaceKey = /\b(?:namespace|kind\W+Namespace\b[\s\S]{0,2000}?\sname)["']?: *["']?([-\w]+)/g;
const namesIn = (text: string) => Words.of(renames.test(text) ? text : valuesAfter(nameKey, text).join(' '));

/** All the files of one chart, which many releases may share. */
export class ChartText {
  readonly words = lazy(() => Words.of(this.text));
  readonly names = lazy(() => namesIn(this.text));
  readonly leadsOn = lazy(() => leadsOn.test(this.text));
  /** A placeholder for a kind is filled from the values. */
  readonly routingKinds = lazy(() => routingKindsIn(this.text, this.kinds, true).filter((kind) => !kind.endsWith('{')));

  constructor(
    private readonly text: string,
    private readonly kinds: Kinds,
  ) {}
}

export class Sketch {
  readonly words = lazy(() => Words.of(this.data).with(this.charts.map((chart) => chart.words())));
  /** The words that its objects may be named with. */
  readonly names = lazy(() => namesIn(this.data).with(this.charts.map((chart) => chart.names())));
  readonly namespaces = lazy(() => valuesAfter(namespaceKey, this.data));

  /** `data` is an overlay's files, or a release's values. `routeTemplates` are those of a chart in the repository. */
  constructor(
    readonly data: string,
    private readonly charts: readonly ChartText[] = [],
    private readonly routeTemplates: readonly string[] = [],
  ) {}

  /** It gives only kinds that no request depends on, and that nothing else takes a setting from. */
  isInert(kinds: Kinds): boolean {
    const named = valuesAfter(/\bkind\W+(\w+)/g, this.data);
    return (
      this.charts.length === 0 &&
      !leadsOn.test(this.data) &&
      !/(?:configMap|secret)Generator|^generators:/im.test(this.data) &&
      named.every((kind) => /^(?:Kustomization|Namespace)$/.test(kind) || kinds.named(kind).length === 0) &&
      routingKindsIn(this.data, kinds).length === 0
    );
  }

  /** It may give a controller, or something else that stands in front of other parts' routes. */
  mayControl(controllerMarks: readonly RegExp[]): boolean {
    return [ownAddress, leadsOn, ...controllerMarks].some((sign) => sign.test(this.data));
  }

  /** It gives routes for hosts that it names, with what stands behind them, and nothing that acts on other routes. */
  isApp(kinds: Kinds, controllerMarks: readonly RegExp[]): boolean {
    const { data, charts } = this;
    const given = [...routingKindsIn(data, kinds, true), ...charts.flatMap((chart) => chart.routingKinds())];
    return (
      given.some((kind) => kinds.isRoute(kind)) &&
      given.every((kind) => kind === 'Service' || kinds.isRoute(kind)) &&
      (charts.length === 0 || /\b(?:host(?:name)?s?|domain|fqdn)["']?:/i.test(data)) &&
      ![looseHost, inGroup].some((sign) => sign.test(data)) &&
      !this.mayControl(controllerMarks) &&
      !charts.some((chart) => chart.leadsOn()) &&
      ![data, ...this.routeTemplates].some(hidesHosts)
    );
  }
}
