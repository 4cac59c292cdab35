// On a shared Application Gateway, the hosts and paths that AGIC leaves to rules made outside the cluster.
// https://github.com/Azure/application-gateway-kubernetes-ingress/blob/1.9.8/pkg/brownfield/targets.go
import { inputFindings, type LiftContext } from '../../src/kit/dialect.ts';
import { Field, fieldsAt } from '../../src/kit/manifests.ts';
import { HostMap, type HostMatch, hostContains, hostKey, type Match, parseHost } from '../../src/kit/matching.ts';
import type { IngressPath } from '../shared/ingress/read.ts';
import { prohibitedKind } from './annotations.ts';
import { agicFindings } from './findings.ts';
import { matchOf } from './paths.ts';

interface Target {
  readonly host: HostMatch;
  /** In lower case, as `/a/*`. */
  readonly pattern: string;
  readonly name: string;
}

const stem = (path: string) => path.replace(/(?<![/*])[/*]+$/, '');

function covers({ pattern }: Target, path: string): boolean {
  if (!pattern.endsWith('*')) return path === pattern;
  return pattern === '/*' || stem(path) === stem(pattern) || path.startsWith(pattern.slice(0, -1));
}

export class ProhibitedTargets {
  private readonly byHost = new HostMap<Target[]>();

  constructor(context: LiftContext, isShared: boolean) {
    for (const manifest of context.cluster.bundle.ofKind(...prohibitedKind)) {
      const object = Field.root(manifest);
      if (!isShared) {
        const cause = 'AGIC reads prohibited targets only with appgw.shared.';
        context.report(inputFindings['field-ignored'], object, { cause });
        continue;
      }
      const texts = (path: string) => fieldsAt(object, path).map(({ shown }) => String(shown).toLowerCase());
      const [[hostname], paths] = [texts('spec.hostname'), texts('spec.paths.*')];
      const host = parseHost(hostname, 'many-labels');
      for (const pattern of paths.length > 0 ? paths : ['/*'])
        this.byHost.at(host, () => []).push({ host, pattern, name: manifest.name });
      const detail = [hostname || 'any host', ...paths].join(' ');
      context.report(agicFindings['agic-target-prohibited'], object, { detail });
    }
  }

  /** The name of the target for which AGIC leaves a path out. It compares hosts as text. */
  prohibiting({ host, path }: IngressPath): string | undefined {
    const own = parseHost(host, 'many-labels');
    const isNamed = (target: Target) => target.host.kind === 'any' || hostKey(target.host) === hostKey(own);
    const targets = this.byHost.covering(own).flat();
    return targets.find((target) => isNamed(target) && covers(target, path.toLowerCase()))?.name;
  }

  /** The requests of a listener's host that the gateway's own rules may take. */
  within(host: HostMatch): Match[] {
    return this.byHost
      .overlapping(host)
      .flat()
      .filter((target) => target.host.kind === 'any' || hostContains(host, target.host))
      .map((target) => ({
        host: target.host.kind === 'any' ? host : target.host,
        path: matchOf(target.pattern),
        conditions: [],
      }));
  }
}
