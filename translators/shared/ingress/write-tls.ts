// The `tls` sections of one load balancer's Ingresses. An Ingress can only name Secrets of its own namespace.
import { append, groupBy, sortedBy, unique, uniqueBy } from '../../../src/collections.ts';
import type { PlannedBalancer } from '../../../src/dialect/dialect.ts';
import type { EmitContext } from '../../../src/dialect/emit-context.ts';
import { conversionFindings } from '../../../src/findings/conversion.ts';
import { HostMap } from '../../../src/ir/host-map.ts';
import { anyHost, type HostMatch, hostContains, hostKey, hostText, parseHost } from '../../../src/ir/match.ts';
import type { App, Site } from '../../../src/ir/model.ts';
import { type ObjectName, qualifiedName } from '../../../src/manifests/manifest.ts';
import { hinted } from './hints.ts';
import type { Draft, WrittenTls } from './write.ts';

/** A site, and the host for which an Ingress uses it. */
interface Use {
  readonly site: Site;
  readonly host: HostMatch;
}

const unknownSite: Site = { host: anyHost, certificates: [{ kind: 'default' }] };

const isOwner = (site: Site, { app }: Draft) => site.app?.origin.manifest === app.origin.manifest;

function issuerAnnotations(app: App | undefined): [string, string][] {
  return Object.entries(app?.annotations ?? {}).filter(([key]) => /^(?:acme\.)?cert-manager\.io\//.test(key));
}

function secretOf({ certificates: [first] }: Site): ObjectName | undefined {
  return first?.kind === 'secret' ? first : undefined;
}

function canName(secret: ObjectName | undefined, { app }: Draft): boolean {
  return !secret?.namespace || secret.namespace === (app.namespace || 'default');
}

export class TlsWriter {
  private readonly uses = new Map<Draft, Use[]>();
  /** The sites that some Ingress names from the Secret's own namespace. */
  private readonly named = new Set<Site>();
  /** The sites that the app which asked for them writes. */
  private readonly owned = new Set<Site>();

  /** `needsCover`: a host is served over HTTPS only if a `tls` entry covers it. */
  constructor(
    drafts: readonly Draft[],
    private readonly balancer: PlannedBalancer,
    private readonly options: { readonly vocabulary: string; readonly needsCover: boolean },
    private readonly context: EmitContext,
  ) {
    const all = balancer.listeners.flatMap(({ sites }) => sites);
    const sites = new HostMap<Site>();
    for (const site of all) sites.at(site.host, () => site);
    const byOwner = groupBy(all, ({ app }) => app?.origin.manifest);
    const secure = drafts.filter(({ secureHosts }) => secureHosts.length > 0);
    for (const draft of secure) {
      // cert-manager makes one certificate for a Secret, from whichever Ingress it sees first, so each lists all hosts.
      const own = (byOwner.get(draft.app.origin.manifest) ?? []).filter(({ host }) => host.kind !== 'any');
      for (const site of own) this.use(draft, site, site.host);
      for (const host of uniqueBy(draft.secureHosts, hostKey)) {
        const site = sites.covering(host)[0] ?? (options.needsCover ? unknownSite : undefined);
        if (site) this.use(draft, site, host);
      }
    }
    const used = new Set([...this.uses.values()].flat().map(({ site }) => site));
    for (const draft of secure) {
      const broad = uniqueBy(draft.secureHosts, hostKey).filter(({ kind }) => kind !== 'exact');
      for (const site of broad.flatMap((host) => sites.overlapping(host)))
        if (!used.has(site) && site.host.kind !== 'any') this.use(draft, site, site.host);
    }
  }

  write(draft: Draft): WrittenTls | undefined {
    if (draft.secureHosts.length === 0) return undefined;
    const uses = this.uses.get(draft) ?? [];
    const pairs = uses.map((use) => ({ host: this.hostOf(use, draft), secretName: this.secretName(use, draft) }));
    const sorted = sortedBy(pairs, ({ host, secretName }) => `${Number(!host)} ${secretName ?? '~'} ${host}`);
    const entries = Array.from(
      groupBy(sorted, ({ host, secretName }) => `${!host} ${secretName}`).values(),
      (same) => ({
        hosts: same[0].host ? unique(same.flatMap(({ host }) => host ?? [])) : undefined,
        secretName: same[0].secretName,
      }),
    );
    const adopted = uses.filter(({ site }) => !this.owned.has(site) && canName(secretOf(site), draft));
    return {
      entries: entries.length > 0 ? entries : [{}],
      annotations: Object.fromEntries(adopted.flatMap(({ site }) => issuerAnnotations(site.app))),
    };
  }

  private use(draft: Draft, site: Site, host: HostMatch): void {
    append(this.uses, draft, { site, host });
    if (isOwner(site, draft)) this.owned.add(site);
    if (canName(secretOf(site), draft)) this.named.add(site);
  }

  /** Many controllers want the rule's own host here, but a wildcard that was asked for by name must stay one. */
  private hostOf({ site, host }: Use, draft: Draft): string | undefined {
    const text = hostText(site.host);
    const isShared = this.named.has(site) && !canName(secretOf(site), draft);
    const staysWide = isOwner(site, draft) || isShared || issuerAnnotations(site.app).length > 0;
    const covers = hostContains(parseHost(text, this.balancer.profile.hosts.wildcard || 'one-label'), host);
    return text && staysWide && (covers || host === site.host) ? text : hostText(host);
  }

  private secretName({ site, host }: Use, draft: Draft): string | undefined {
    const { context } = this;
    const where = site.origin ?? draft.app.origin;
    const needed = (cause: string, detail?: string, remedy?: string) =>
      context.report(conversionFindings['certificate-needed'], draft.app.origin, { cause, detail, remedy });
    if (hinted(site.extras, this.options.vocabulary, 'default-certificate')) return undefined;
    const secret = secretOf(site);
    if (!secret) {
      needed("The target's own default certificate stands in.", hostText(host));
      return undefined;
    }
    if (site.certificates.length > 1) {
      context.report(conversionFindings['setting-lost'], where, {
        cause: 'An Ingress has one certificate for a host, so only the first is kept.',
        explains: 'certificate',
      });
    }
    if (canName(secret, draft)) return secret.name;
    // The load balancer picks a certificate by host, so one Ingress that names the Secret serves the others too.
    if (this.named.has(site) && site.host.kind !== 'any') return undefined;
    needed(
      'An Ingress cannot name a Secret of another namespace.',
      `Secret ${qualifiedName(secret)}`,
      "Copy the Secret into the Ingress's namespace, and keep the copy renewed.",
    );
    if (issuerAnnotations(site.app).length > 0)
      context.report(conversionFindings['annotation-not-moved'], site.app?.origin);
    return secret.name;
  }
}
