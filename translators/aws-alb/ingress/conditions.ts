// An Ingress rule's host and path, with what `conditions.NAME` adds. A further host or path is one more that matches.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/model_build_listener_rules.go

import { groupBy, unique } from '../../../src/kit/base.ts';
import type { LiftContext } from '../../../src/kit/dialect.ts';
import type { Extra } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import {
  anyHost,
  anyPath,
  type Condition,
  type HostMatch,
  isDnsName,
  type Match,
  type PathMatch,
  parseHost,
} from '../../../src/kit/matching.ts';
import { type IngressPath, standardPath } from '../../shared/ingress/read.ts';
import { reject } from '../config.ts';
import { albFindings } from '../findings.ts';
import { readRanges } from '../frontend.ts';
import { globCondition, globPaths, hasWildcard, hostProblem, most, regexPaths, wholePattern } from '../patterns.ts';
import { extras } from '../vocabulary.ts';
import type { Annotations } from './annotations.ts';
import * as schemas from './schemas.ts';

export interface Conditions {
  readonly matches: readonly Match[];
  /** The matches take more than the rule does, since a condition is not modelled. */
  readonly isWidened: boolean;
  /** The plain values, by which the controller tells a redirect that loops. */
  readonly hosts: readonly string[];
  readonly paths: readonly string[];
  readonly hasRegexPath: boolean;
  readonly extras: readonly Extra[];
}

/** Within one rule of an Ingress. The longest prefix comes first, and the others keep their order. */
export function inOrder(paths: readonly IngressPath[]): IngressPath[] {
  const ofType = (wanted: IngressPath['type']) => paths.filter(({ type }) => type === wanted);
  const prefixes = ofType('Prefix').sort((a, b) => b.path.length - a.path.length);
  return [...ofType('Exact'), ...prefixes, ...ofType('ImplementationSpecific')];
}

const methods = /^(?:GET|HEAD|POST|PUT|DELETE|CONNECT|OPTIONS|TRACE|PATCH)$/;

class Reader {
  isWidened = false;

  constructor(
    private readonly origin: Field,
    private readonly context: LiftContext,
  ) {}

  /** A wildcard that the IR has no form for becomes the nearest one above it. */
  host(glob: string): HostMatch {
    const value = glob.toLowerCase();
    if (isDnsName(value.replace(/^\*\./, ''))) return parseHost(value, 'many-labels');
    const labels = value.split('.');
    const domain = labels.slice(labels.findLastIndex((label) => !isDnsName(label)) + 1).join('.');
    return this.widened(
      'A host has a wildcard other than a whole first label.',
      parseHost(domain && `*.${domain}`, 'many-labels'),
    );
  }

  regexPaths(regex: string): PathMatch[] {
    const paths = regexPaths(regex, this.origin, this.context);
    this.isWidened ||= !paths;
    return paths ?? [anyPath];
  }

  /** The alternatives of one condition; none if it is not one on a method, a header or the query, or is not modelled. */
  alternatives(config: schemas.ConditionConfig): Condition[] {
    if (config.field === 'http-request-method') {
      const { values } = config.httprequestmethodconfig;
      if (!values.every((value) => methods.test(value))) return this.widened('A method is no standard one.', []);
      return values.map((value) => ({ on: 'method', name: '', value }));
    }
    if (config.field === 'query-string') {
      const { values } = config.querystringconfig;
      if (values.some(({ key }) => !key || !/^[-\w.~]+$/.test(key)))
        return this.widened('A query condition has no plain key.', []);
      return values.map(({ key = '', value }) => globCondition('query', key, [value]));
    }
    if (config.field !== 'http-header') return [];
    const { httpheadername: name, values, regexvalues } = config.httpheaderconfig;
    const patterns = regexvalues.flatMap((regex) => wholePattern(regex, this.origin, this.context) ?? []);
    if (patterns.length === regexvalues.length)
      return [
        ...values.map((value) => globCondition('header', name, [value])),
        ...patterns.map((value): Condition => ({ on: 'header', name, value, regex: true })),
      ];
    this.isWidened = true;
    return [];
  }

  widened<T>(cause: string, nearest: T): T {
    this.isWidened = true;
    this.context.report(albFindings['listener-rule-unread'], this.origin, { cause });
    return nearest;
  }
}

/** The lists of values of one condition. */
const listsOf = (config: schemas.ConditionConfig): { values: unknown[]; regexvalues?: string[] } =>
  Object.values(config).find((held) => typeof held === 'object') ?? { values: [] };

export function readConditions(path: IngressPath, annotations: Annotations, context: LiftContext): Conditions {
  const written = annotations.json(`conditions.${path.backend.name}`, schemas.conditions);
  const origin = written?.origin ?? path.origin;
  const configs = written?.value ?? [];
  const byField = groupBy(configs, ({ field }) => field);
  const valuesOn = (field: schemas.ConditionConfig['field'], kind: 'values' | 'regexvalues' = 'values') =>
    (byField.get(field) ?? []).flatMap((config) => (listsOf(config)[kind] ?? []).map(String));
  const standard = standardPath(path);
  if (standard && hasWildcard(path.path)) reject(path.origin, 'An Exact or a Prefix path takes no * or ?.');
  const isRegex = !standard && !!path.path && !!annotations.flag('use-regex-path-match')?.value;
  const stem = path.path.replace(/\/$/, '');
  const own = path.type === 'Prefix' ? [stem, `${stem}/*`].filter(Boolean) : path.path && !isRegex ? [path.path] : [];
  const [hosts, hostRegexes] = [
    [path.host ?? [], valuesOn('host-header')].flat(),
    valuesOn('host-header', 'regexvalues'),
  ];
  const globs = valuesOn('path-pattern');
  const regexes = [...(isRegex ? [path.path.slice(1)] : []), ...valuesOn('path-pattern', 'regexvalues')];
  if ((hosts.length > 0 && hostRegexes.length > 0) || (own.length + globs.length > 0 && regexes.length > 0))
    reject(origin, "A rule's hosts, and its paths, are all plain values or all regexes.");
  const added = configs
    .map(listsOf)
    .reduce((sum, lists) => sum + lists.values.length + (lists.regexvalues?.length ?? 0), 0);
  if (added + own.length + Number(!!path.host) + Number(isRegex) > most.values)
    reject(origin, 'A rule holds five values, of which a host takes one and a prefix two.');
  if ((byField.get('source-ip')?.length ?? 0) > 1) reject(origin, 'A rule takes one source-ip condition.');
  const sources = valuesOn('source-ip');
  readRanges({ value: sources, origin });

  const refusal = path.host && hostProblem(parseHost(path.host, 'many-labels'));
  if (refusal) reject(path.origin, refusal);

  const reader = new Reader(origin, context);
  const named =
    hostRegexes.length > 0
      ? reader.widened('A host is matched by regex.', [])
      : unique(hosts).map((host) => reader.host(host));
  const paths = [
    ...(standard ? [standard] : own.flatMap(globPaths)),
    ...globs.flatMap(globPaths),
    ...regexes.flatMap((regex) => reader.regexPaths(regex)),
  ];
  const tests = configs
    .map((config) => reader.alternatives(config))
    .filter((alternatives) => alternatives.length > 0)
    .reduce<Condition[][]>(
      (all, alternatives) => all.flatMap((held) => alternatives.map((one) => [...held, one])),
      [[]],
    );
  const matches = (named.length > 0 ? named : [anyHost]).flatMap((host) =>
    (paths.length > 0 ? paths : [anyPath]).flatMap((one) =>
      tests.map((conditions) => ({ host, path: one, conditions })),
    ),
  );
  const repeats = tests.some((all) => groupBy(all, ({ on, name }) => `${on} ${name.toLowerCase()}`).size < all.length);
  if (repeats) reader.widened('Two conditions test one header or parameter.', undefined);
  return {
    matches,
    isWidened: reader.isWidened,
    hosts,
    paths: [...own, ...globs],
    hasRegexPath: regexes.length > 0,
    extras: extras.sourceIp.of(sources.length > 0 ? { values: sources } : undefined, origin),
  };
}
