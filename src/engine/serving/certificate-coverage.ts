// Whether the certificate that a host now gets names it: for hosts with the default certificate, and renamed ones.

import { X509Certificate } from 'node:crypto';
import { hostSet } from '../../analysis/host-map.ts';
import { siteMap } from '../../analysis/simulate/simulator.ts';
import { addIfNew, remember } from '../../base/collections.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { hostText, parseHost } from '../../ir/match.ts';
import type { Listener, Model, Rule, Site } from '../../ir/model.ts';
import { Field } from '../../source/field.ts';
import { identity, type ObjectName, qualifiedName } from '../../source/manifest.ts';
import { secretsOf } from './arrivals.ts';
import type { Issued } from './certificates.ts';
import type { Move } from './move.ts';

/** Nothing for text that is no certificate, such as a placeholder or a sealed value. */
function namesInChain(chain: string | undefined): string[] | undefined {
  try {
    const listed = chain ? (new X509Certificate(chain).subjectAltName ?? '').split(', ') : undefined;
    return listed?.flatMap((name) => (name.startsWith('DNS:') ? name.slice(4) : []));
  } catch {
    return undefined;
  }
}

/** Calls `visit` with each rule that ends TLS for a host, and the site that it gets. */
function eachSecured({ balancers }: Model, visit: (host: string, rule: Rule, site: Site | undefined) => void): void {
  const isSecure = ({ scheme }: Listener) => scheme === 'https';
  for (const listener of balancers.flatMap(({ listeners }) => listeners.filter(isSecure))) {
    const sites = siteMap(listener);
    for (const rule of listener.rules) {
      const host = hostText(rule.match.host);
      if (host && rule.handler.action.kind !== 'passthrough') visit(host, rule, sites.covering(rule.match.host)[0]);
    }
  }
}

/** By its new name, each host that has no certificate of its own or is renamed, and whether it keeps name and Secret. */
function doubtfulHosts(move: Move): Map<string, { readonly isDefault: boolean; readonly had: string }> {
  const doubtful = new Map<string, { isDefault: boolean; had: string }>();
  for (const [, model] of move.before.models) {
    eachSecured(model, (host, { match }, site) => {
      const now = hostText(move.rename(match.host)) ?? host;
      const isDefault = !site || !!site.isFallback || site.host.kind === 'any' || secretsOf(site).length === 0;
      if (isDefault || now !== host)
        doubtful.set(now, { isDefault, had: now === host ? `${secretsOf(site).map(qualifiedName)}` : '' });
    });
  }
  return doubtful;
}

export function checkCoverage(issued: ReadonlyMap<string, Issued>, move: Move): void {
  const doubtful = doubtfulHosts(move);
  if (doubtful.size === 0) return;
  const known = new Map<string, ReturnType<typeof hostSet> | undefined>();
  const namesOf = (secret: ObjectName) =>
    remember(known, qualifiedName(secret), () => {
      const own = move.arrivals.chains.get(qualifiedName(secret));
      const chain = own
        ? Buffer.from(`${own}`, 'base64').toString()
        : move.before.cluster.data('Secret', secret, 'tls.crt');
      const names = issued.get(qualifiedName(secret))?.hosts ?? namesInChain(chain);
      return names && hostSet(names.map((name) => parseHost(name.toLowerCase(), 'one-label')));
    });
  const [seen, covered] = [new Set<string>(), new Map<string, Set<string>>()];
  for (const {
    host = '',
    route: { app },
    secrets,
  } of [...move.arrivals.byBalancer.values()].flat()) {
    const doubt = doubtful.get(host);
    if (!doubt || !secrets?.length || !addIfNew(seen, `${host} ${identity(app)}`)) continue;
    const shown = `${secrets.map(qualifiedName)}`;
    const answers = secrets.map((secret) => namesOf(secret)?.covering(parseHost(host, 'one-label')));
    if (answers.some((names) => names?.length)) remember(covered, shown, () => new Set<string>()).add(host);
    else if (!answers.includes(undefined)) {
      const code = doubt.had === shown ? 'certificate-never-matched' : 'certificate-misses-host';
      move.findings.report(servingFindings[code], Field.root(app), { detail: `${host} gets Secret ${shown}` });
    } else if (doubt.isDefault && shown === move.settings.defaultCertificate)
      move.sayOnce(servingFindings['certificate-names-unseen'], { cause: `It is Secret ${shown}.` });
  }
  for (const [secret, hosts] of covered) {
    const some = [...hosts].sort().slice(0, 3).join(', ');
    const cause = `Secret ${secret} names ${some}${hosts.size > 3 ? ` and ${hosts.size - 3} more` : ''}.`;
    move.sayOnce(servingFindings['certificate-covers-host'], { cause });
  }
}
