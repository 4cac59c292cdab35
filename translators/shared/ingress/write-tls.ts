// The `tls` sections of one load balancer's Ingresses. An Ingress can only name Secrets of its own namespace.
// cert-manager issues the Secrets that they name: https://cert-manager.io/docs/usage/ingress/
import { append, groupBy, type JsonObject, orNothing, sortedBy, unique, uniqueBy } from '../../../src/kit/base.ts';
import { conversionFindings, type EmitContext, type Note, type PlannedBalancer } from '../../../src/kit/dialect.ts';
import { type App, type ExtraType, replacedCertificates, type Site } from '../../../src/kit/ir.ts';
import { type ObjectName, qualifiedName } from '../../../src/kit/manifests.ts';
import { anyHost, HostMap, type HostMatch, hostKey, hostText } from '../../../src/kit/matching.ts';
import { annotationVocabulary } from './annotations.ts';
import type { Annotations, IngressGroup } from './write.ts';

export interface TlsOptions {
  /** Marks the sites that already use this target's default certificate. */
  readonly defaultCertificate: ExtraType<true>;
  /** A host is served over HTTPS only if a `tls` entry covers it. */
  readonly needsCover: boolean;
}

/** A site, and the host for which an Ingress uses it. */
interface Use {
  readonly site: Site;
  readonly host: HostMatch;
}

const unknownSite: Site = { host: anyHost, certificates: [{ kind: 'default' }] };

/** Public CAs put no more names in one certificate. */
const mostIssuedNames = 100;

const isFromIngress = ({ app }: Site) => app?.vocabulary === annotationVocabulary;

function issuerAnnotations(app: App | undefined): [string, string][] {
  return Object.entries(app?.annotations ?? {}).filter(([key]) => /^(?:acme\.)?cert-manager\.io\//.test(key));
}

function secretOf({ certificates: [first] }: Site): ObjectName | undefined {
  return first?.kind === 'secret' ? first : undefined;
}

function secretKey(site: Site): string {
  const secret = secretOf(site);
  return secret ? qualifiedName(secret) : '';
}

function canName(site: Site, { app }: IngressGroup): boolean {
  const namespace = secretOf(site)?.namespace;
  return !namespace || namespace === (app.namespace || 'default');
}

export class TlsWriter {
  private readonly sites = new HostMap<Site>();
  private readonly uses = new Map<IngressGroup, Use[]>();
  /** The sites that some Ingress names from the Secret's own namespace. */
  private readonly named = new Set<Site>();

  constructor(
    groups: readonly IngressGroup[],
    { listeners }: PlannedBalancer,
    private readonly options: TlsOptions,
    private readonly context: EmitContext,
  ) {
    const all = listeners.flatMap(({ sites }) => sites);
    for (const site of all) this.sites.at(site.host, () => site);
    for (const { origin, host } of all.filter(({ certificates }) => certificates.length > 1)) {
      const cause = 'An Ingress has one certificate for a host, so only the first is kept.';
      const note = { cause, detail: hostText(host), explains: 'certificate' } as const;
      context.report(conversionFindings['setting-approximated'], origin, note);
    }
    for (const group of groups) {
      for (const host of uniqueBy(group.secureHosts, hostKey)) {
        const site = this.sites.covering(host)[0] ?? (options.needsCover ? unknownSite : undefined);
        if (site) this.use(group, site, host);
      }
    }
    const used = new Set([...this.uses.values()].flat().map(({ site }) => site));
    const hosted = all.filter(({ host }) => host.kind !== 'any');
    const bySecret = groupBy(hosted.filter(secretKey), secretKey);
    for (const group of groups) {
      const broad = uniqueBy(group.secureHosts, hostKey).filter(({ kind }) => kind !== 'exact');
      for (const site of broad.flatMap((host) => this.sites.overlapping(host)))
        if (!used.has(site) && site.host.kind !== 'any') this.use(group, site, site.host);
      // cert-manager makes one certificate for a Secret, from whichever Ingress it sees first, so each lists all hosts.
      const issued = (this.uses.get(group) ?? []).filter(({ site }) => this.issuers(site, group).length > 0);
      for (const sharing of unique(issued.map(({ site }) => bySecret.get(secretKey(site)) ?? [])))
        if (sharing.length <= mostIssuedNames) for (const site of sharing) this.use(group, site, site.host);
    }
  }

  write(group: IngressGroup): { entries: JsonObject[]; annotations: Annotations } | undefined {
    if (group.secureHosts.length === 0) return undefined;
    const uses = this.uses.get(group) ?? [];
    const pairs = uses.flatMap((use) => {
      const secretName = this.secretName(use, group);
      const needsNoEntry = !secretName && use.site.host.kind === 'any' && !this.options.needsCover;
      return needsNoEntry ? [] : [{ host: this.hostOf(use, group), secretName }];
    });
    const sorted = sortedBy(pairs, ({ host, secretName }) => `${Number(!host)} ${secretName ?? '~'} ${host}`);
    const byEntry = groupBy(sorted, ({ host, secretName }) => `${!host} ${secretName}`);
    const entries = Array.from(byEntry.values(), (same) => ({
      hosts: orNothing(unique(same.flatMap(({ host }) => host ?? []))),
      secretName: same[0].secretName,
    }));
    const hosts = unique(group.secureHosts.flatMap((host) => hostText(host) ?? [])).sort();
    return {
      entries: entries.length > 0 ? entries : [{ hosts: orNothing(hosts) }],
      annotations: Object.fromEntries(uses.flatMap(({ site }) => this.issuers(site, group))),
    };
  }

  private use(group: IngressGroup, site: Site, host: HostMatch): void {
    append(this.uses, group, { site, host });
    if (canName(site, group)) this.named.add(site);
  }

  /** The cert-manager annotations that keep a site's Secret issued: the app's, and the site's if they would be lost. */
  private issuers(site: Site, group: IngressGroup): [string, string][] {
    if (!canName(site, group)) return [];
    const hasOwnIngress = isFromIngress(site) || (!site.isOfBalancer && site.app?.vocabulary === group.app.vocabulary);
    return [...issuerAnnotations(hasOwnIngress ? undefined : site.app), ...issuerAnnotations(group.app)];
  }

  /** Many controllers want the rule's own host here, but a wildcard that an Ingress or an issuer named stays one. */
  private hostOf({ site, host }: Use, group: IngressGroup): string | undefined {
    const text = hostText(site.host);
    const isShared = this.named.has(site) && !canName(site, group);
    const staysWide = isFromIngress(site) || isShared || this.issuers(site, group).length > 0;
    return text && staysWide ? text : hostText(host);
  }

  private secretName({ site, host }: Use, group: IngressGroup): string | undefined {
    const { context } = this;
    const needed = (note: Note) => context.report(conversionFindings['certificate-needed'], group.app.origin, note);
    if (this.options.defaultCertificate.find(site.extras)) return undefined;
    const secret = secretOf(site);
    const replaced = replacedCertificates(site);
    for (const held of replaced) context.certificateReplaced(held, hostText(host));
    if (!secret && replaced.length === 0)
      needed({ cause: "The target's own default certificate stands in.", detail: hostText(host), scope: 'estate' });
    if (!secret || canName(site, group)) return secret?.name;
    // The load balancer picks a certificate by host, so one Ingress that names the Secret serves the others too.
    if (this.named.has(site) && site.host.kind !== 'any') return undefined;
    needed({
      cause: 'An Ingress cannot name a Secret of another namespace.',
      detail: `Secret ${qualifiedName(secret)}`,
      remedy: "Copy the Secret into the Ingress's namespace, and keep the copy renewed.",
    });
    return secret.name;
  }
}
