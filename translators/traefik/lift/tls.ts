// TLS options and certificates. Both go by the server name, so they hold for a host and not for a router.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/server/router/tcp/manager.go

import { groupBy, remember, unique, uniqueBy } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import {
  type Certificate,
  type Extra,
  type Guard,
  guardKey,
  type Handler,
  type Listener,
  lackingGuards,
  type Rule,
  type Site,
} from '../../../src/kit/ir.ts';
import { Field, type Manifest, qualifiedName, readName } from '../../../src/kit/manifests.ts';
import { HostMap, type HostMatch, hostContains, hostKey, siteMap } from '../../../src/kit/matching.ts';
import { unreadGuard } from '../../shared/gateway/policies.ts';
import { vocabulary } from '../api.ts';
import { keptFields, resolvedCertificate, tlsOptionFields } from '../extras.ts';
import { traefikFindings } from '../findings.ts';
import { type Reference, type Scope, unseenGuard } from './objects.ts';
import type { Entry } from './place.ts';
import { authorityIn } from './transports.ts';

interface TlsOptions {
  readonly guards: readonly Guard[];
  readonly extras: readonly Extra[];
}

const none: TlsOptions = { guards: [], extras: [] };
const tuningKeys = [
  'minVersion',
  'maxVersion',
  'cipherSuites',
  'curvePreferences',
  'alpnProtocols',
  'sniStrict',
  'disableSessionTickets',
  'preferServerCipherSuites',
];

function readOptions(spec: Field, context: LiftContext): TlsOptions {
  const origin = spec.get('clientAuth');
  const { namespace } = spec.manifest;
  const authorities = origin
    .get('secretNames')
    .list((name) => authorityIn('Secret', { namespace, name: readName(name) }, context.cluster));
  const type =
    origin.get('clientAuthType').string() ?? (authorities.length > 0 ? 'RequireAndVerifyClientCert' : 'NoClientCert');
  const extras = keptFields(tlsOptionFields, spec, tuningKeys);
  const isWhole = spec.leftovers().length === 0;
  if (isWhole && type === 'NoClientCert') return { guards: [], extras };
  if (isWhole && type === 'RequireAndVerifyClientCert' && authorities.length > 0)
    return { guards: [{ kind: 'client-certificate', origin, authorities, names: [] }], extras };
  // A certificate that is optional, or that is not verified, is for the backend or a plugin to judge.
  return {
    guards: [
      {
        kind: 'opaque',
        origin: spec,
        vocabulary,
        name: 'TLS options',
        value: { tls: { spec: spec.raw(), namespace } },
      },
    ],
    extras,
  };
}

export class Tls {
  private readonly known = new Map<Manifest | string, TlsOptions>();

  constructor(private readonly scope: Scope) {}

  /** Gives each rule the client check of the host that it is asked for, and the port a certificate for each host. */
  secure(entries: readonly Entry[], ofGateways: readonly Site[]): Pick<Listener, 'rules' | 'sites'> {
    const { context } = this.scope;
    const terminating = entries.filter(({ handler, tls }) => tls && handler.action.kind !== 'passthrough');
    const usual = this.optionsOf(undefined);
    const byHost = new HostMap<{ host: HostMatch; options: TlsOptions }>();
    for (const same of groupBy(
      terminating.filter(({ namesHost }) => namesHost),
      ({ match }) => hostKey(match.host),
    ).values()) {
      const [only, other] = unique(same.map(({ tls }) => this.optionsOf(tls?.options)));
      const { host } = same[0].match;
      byHost.at(host, () => ({ host, options: only && !other ? only : usual }));
    }
    const optionsAt = (host: HostMatch) => byHost.covering(host)[0]?.options ?? usual;
    const forms = new Map<Handler, Map<string, Handler>>();
    const guarded = ({ match, rewrite, handler, via }: Rule, guards: readonly Guard[]): Rule => {
      if (guards.length === 0 || handler.action.kind === 'no-route') return { match, rewrite, handler, via };
      const known = remember(forms, handler, () => new Map<string, Handler>());
      const own = remember(known, guards.map(guardKey).join(), () => ({
        ...handler,
        guards: [...guards, ...handler.guards],
      }));
      return { match, rewrite, handler: own, via };
    };
    const rules = entries.flatMap((entry) => {
      const { match, handler, tls } = entry;
      if (handler.action.kind === 'passthrough') return guarded(entry, []);
      const { guards } = optionsAt(match.host);
      const ignored = tls?.options ? lackingGuards(this.optionsOf(tls.options).guards, guards) : [];
      if (tls && ignored.length > 0) context.report(traefikFindings['tls-options-ignored'], entry.router.origin);
      const inner =
        match.host.kind === 'exact'
          ? []
          : byHost.overlapping(match.host).filter(({ host }) => !hostContains(host, match.host));
      const others = inner.filter(
        ({ options }) => options.guards !== guards && options.guards.length + guards.length > 0,
      );
      const copies = others.map(({ host, options }) =>
        guarded({ ...entry, match: { ...match, host } }, [...options.guards, ...ignored]),
      );
      return [...copies, guarded(entry, [...guards, ...ignored])];
    });
    const sites = this.sitesOf(terminating, ofGateways).map((site) => {
      const { extras } = optionsAt(site.host);
      return extras.length > 0 ? { ...site, extras: [...(site.extras ?? []), ...extras] } : site;
    });
    return { rules, sites };
  }

  private optionsOf(reference: Reference | undefined): TlsOptions {
    const { objects, installation, context } = this.scope;
    const read = (manifest: Manifest) =>
      remember(
        this.known,
        manifest,
        () =>
          objects.read(manifest, (spec) => readOptions(spec, context)) ?? {
            ...none,
            guards: [unreadGuard(Field.root(manifest))],
          },
      );
    if (!reference || /^default(?:@|$)/.test(reference.name)) {
      const all = objects.defaults('TLSOption').map(read);
      for (const manifest of context.cluster.complete ? [] : objects.defaults('TLSOption'))
        context.shared.set(manifest, { detail: 'it holds the TLS options of every host' });
      return all.length > 1
        ? remember(this.known, '', () => ({ ...none, guards: all.flatMap(({ guards }) => guards) }))
        : (all[0] ?? none);
    }
    const found = objects.find('TLSOption', reference, installation);
    if ('manifest' in found) return read(found.manifest);
    return remember(this.known, qualifiedName(reference), () => {
      context.report(inputFindings['reference-dangling'], reference.origin, { detail: `TLSOption ${reference.name}` });
      return { ...none, guards: [unseenGuard('TLSOption', reference)] };
    });
  }

  /** The default certificate of the store, and the others in it, whose names only their Secrets show. */
  private storeCertificates(): Certificate[] {
    const { objects, context } = this.scope;
    const [store, other] = objects.defaults('TLSStore');
    const read = (spec: Field): Certificate[] => {
      const resolver = spec.get('defaultGeneratedCert');
      if (resolver.raw())
        context.report(inputFindings['field-not-carried'], resolver, {
          cause: 'Traefik gets this default certificate itself.',
        });
      const names = [spec.get('defaultCertificate'), ...spec.get('certificates').items()].map((entry) =>
        entry.get('secretName'),
      );
      return names
        .filter(({ present }) => present)
        .map((name) => ({ kind: 'secret', namespace: spec.manifest.namespace, name: readName(name) }));
    };
    if (!store || other) return [];
    if (!context.cluster.complete)
      context.shared.set(store, { detail: 'it holds the default certificate of every host' });
    return objects.read(store, read) ?? [];
  }

  /** Traefik picks a certificate by the names in it. Each is taken to be for the hosts of the object that names it. */
  private sitesOf(entries: readonly Entry[], ofGateways: readonly Site[]): Site[] {
    const routers = unique(entries.map(({ router }) => router));
    const named = uniqueBy([...ofGateways, ...routers.flatMap(({ sites }) => sites ?? [])], ({ host }) =>
      hostKey(host),
    );
    const covered = siteMap({ sites: named });
    const stored = this.storeCertificates();
    const rest = entries.filter(
      ({ match, router }) => router.provider !== 'gateway' && covered.covering(match.host).length === 0,
    );
    const sites = uniqueBy(
      rest.toSorted((a, b) => Number(!a.tls?.resolver) - Number(!b.tls?.resolver)),
      ({ match }) => hostKey(match.host),
    );
    const fallbacks = sites.map(({ match: { host }, tls, router: { app, origin } }): Site => {
      const [extra] = tls ? resolvedCertificate.of(tls.resolver, tls.origin) : [];
      if (extra) return { host, origin, app, certificates: [{ kind: 'managed', extra }] };
      if (stored.length > 0) return { host, origin, certificates: stored, isFallback: true };
      return { host, origin, app, certificates: [{ kind: 'default' }] };
    });
    return [...named, ...fallbacks];
  }
}
