import { withCopiesFor } from '../analysis/edit-rules.ts';
import { hostSet } from '../analysis/host-map.ts';
import { siteMap } from '../analysis/simulate/simulator.ts';
import { lazy, remember, uniqueBy } from '../base/collections.ts';
import { conversionFindings } from '../ir/findings/conversion.ts';
import { hasGuard } from '../ir/guards.ts';
import { anyHost, hostContains, hostKey } from '../ir/match.ts';
import type { Certificate, Listener, Rule, Site } from '../ir/model.ts';
import { parseObjectName } from '../source/manifest.ts';
import { subdomain } from '../source/metadata.ts';
import { type EmitContext, metadata } from './emit-context.ts';
import type { Profile } from './profile.ts';

type Inline = Extract<Certificate, { kind: 'inline' }>;

const base64 = (text: string) => Buffer.from(text).toString('base64');

const isWildcard = ({ host }: Site) => host.kind !== 'exact' && host.kind !== 'any';

const isFallback = (site: Site) => site.isFallback ?? site.certificates.every(({ kind }) => kind === 'default');

/** For a target with a listener for each site, and few of them: hosts with no certificate of their own share one. */
function withSharedFallback({ sites, rules }: Listener): readonly Site[] {
  if (!sites.some(isFallback) || sites.some((site) => site.host.kind === 'any' && !isFallback(site))) return sites;
  // A listener asks all its clients for a certificate or none, so a host that wants one cannot share.
  const asking = hostSet(
    rules.flatMap(({ match, handler }) => (hasGuard(handler.guards, 'client-certificate') ? match.host : [])),
  );
  const own = siteMap({ sites: sites.filter((site) => !isFallback(site)) });
  const staysApart = (site: Site) =>
    !isFallback(site) ||
    !!site.extras?.length ||
    (site.host.kind !== 'any' && own.covering(site.host).length + asking.overlapping(site.host).length > 0);
  const apart = sites.filter(staysApart);
  const shared = sites.find((site) => !staysApart(site));
  if (!shared) return sites;
  return [...apart, { ...shared, host: anyHost, app: shared.host.kind === 'any' ? shared.app : undefined }];
}

/** A wildcard site must cover the wildcard rules, which now have the target's depth. */
function fittedSites(listener: Listener, { hosts: { wildcard }, sitesIsolate }: Profile): Site[] {
  const sites = sitesIsolate ? withSharedFallback(listener) : listener.sites;
  const fitted = sites.map((site) =>
    wildcard && isWildcard(site) ? { ...site, host: { ...site.host, kind: wildcard } } : site,
  );
  return wildcard === 'one-label' ? [...fitted, ...deeperSites(listener)] : fitted;
}

/** `a.b.example.com` keeps the certificate of a `*.example.com` that now covers one label only. */
function deeperSites(listener: Listener): Site[] {
  if (!listener.sites.some(({ host }) => host.kind === 'many-labels')) return [];
  const sites = siteMap(listener);
  const hosts = listener.rules.flatMap(({ match: { host } }) => (host.kind === 'exact' ? host : []));
  return uniqueBy(hosts, hostKey).flatMap((host) => {
    const [site] = sites.covering(host);
    const isLost = site?.host.kind === 'many-labels' && !hostContains({ ...site.host, kind: 'one-label' }, host);
    return isLost ? { ...site, host } : [];
  });
}

/** A listener for `a.example.com` would hide the rules for `*.example.com`, so it gets copies of them. */
export function repeatForSites(rules: readonly Rule[], listener: Listener, profile: Profile): Rule[] {
  const sites = lazy(() => siteMap({ sites: fittedSites(listener, profile) }));
  return rules.flatMap((rule) => {
    const { match, handler } = rule;
    if (match.host.kind === 'exact' || handler.action.kind === 'passthrough' || handler.action.kind === 'no-route')
      return [rule];
    return withCopiesFor(sites().overlapping(match.host), rule);
  });
}

/** Leaves each listener the sites that its rules use, with certificates that the target can name. */
export class SiteFitter {
  private readonly secrets = new Map<Inline, Certificate>();

  constructor(private readonly context: EmitContext) {}

  fit(listener: Listener, rules: readonly Rule[], profile: Profile): Site[] {
    if (listener.scheme === 'http') return [];
    const fallback: Site = { host: anyHost, certificates: [{ kind: 'default' }] };
    const sites = siteMap({ sites: [...fittedSites(listener, profile), fallback] });
    this.reportDepthChanges(listener, profile);
    const used = new Set<Site>();
    for (const { match, handler } of rules) {
      if (handler.action.kind === 'passthrough') continue;
      const [own, ...broader] = sites.covering(match.host);
      const near = sites.overlapping(match.host).filter((site) => !broader.includes(site));
      // The default certificate is asked for only where a rule's hosts have no other.
      for (const site of near) if (site !== fallback || (site === own && near.length === 1)) used.add(site);
    }
    return Array.from(used, (site) => ({
      ...site,
      certificates: site.certificates.map((held) => this.fitCertificate(held, site, profile)),
    }));
  }

  private reportDepthChanges(listener: Listener, { hosts: { wildcard } }: Profile): void {
    const sites = lazy(() => siteMap(listener));
    for (const site of listener.sites) {
      if (!wildcard || !isWildcard(site) || site.host.kind === wildcard) continue;
      const broader = sites().covering(site.host)[1];
      if (!broader?.certificates.some(({ kind }) => kind !== 'default')) continue;
      const cause = 'Hosts more than one label below a wildcard get another certificate.';
      const where = (wildcard === 'many-labels' ? broader : site).origin;
      this.context.report(conversionFindings['setting-approximated'], where, { cause, explains: 'certificate' });
    }
  }

  private fitCertificate(certificate: Certificate, site: Site, profile: Profile): Certificate {
    const { context } = this;
    if (certificate.kind === 'inline')
      return remember(this.secrets, certificate, () => this.toSecret(certificate, site));
    if (certificate.kind === 'secret' && subdomain.test(certificate.name)) return certificate;
    if (certificate.kind === 'managed' && profile.vocabularies.includes(certificate.extra.vocabulary))
      return certificate;
    const { defaultCertificate } = context.settings.values;
    const insteadOf = certificate.kind === 'managed' ? certificate.extra : undefined;
    // The emitter knows what its default certificate is called, so the one finding waits for it.
    if (!defaultCertificate) return { kind: 'default', insteadOf };
    if (insteadOf) context.certificateReplaced(insteadOf);
    return { kind: 'secret', ...parseObjectName(defaultCertificate) };
  }

  private toSecret({ namespace, name: wanted, chain, key }: Inline, { app, origin }: Site): Certificate {
    const { context } = this;
    const name = context.names.derived('Secret', namespace, wanted, 253);
    const data = { 'tls.crt': base64(chain), 'tls.key': base64(key) };
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: metadata({ namespace, name }, app?.labels),
      type: 'kubernetes.io/tls',
      data,
    };
    context.add(secret, origin ? [origin] : []);
    context.report(conversionFindings['private-key-in-output'], origin, { detail: `Secret ${name}` });
    return { kind: 'secret', namespace, name };
  }
}
