// What an Ingress's annotations say about its listeners: certificates, the redirect and the SSL policy.

import { commaList } from '../../src/kit/base.ts';
import type { LiftContext } from '../../src/kit/dialect.ts';
import { type Extra, ExtraType, type Origin, type Site } from '../../src/kit/ir.ts';
import { annotations, type Field, readHostname } from '../../src/kit/manifests.ts';
import { anyHost, parseHost } from '../../src/kit/matching.ts';
import { choice } from '../../src/kit/tables.ts';
import { bookkeeping, cloudCertificates, google, sslPolicyName } from '../shared/google/extras.ts';
import { Configs } from '../shared/ingress/configs.ts';
import type { Ingress } from '../shared/ingress/read.ts';
import { firstSites, sitesOf } from '../shared/ingress/sites.ts';
import { frontendConfigKind, keys, managedCertificateKind } from './annotations.ts';

const statuses = choice({
  MOVED_PERMANENTLY_DEFAULT: 301,
  FOUND: 302,
  SEE_OTHER: 303,
  TEMPORARY_REDIRECT: 307,
  PERMANENT_REDIRECT: 308,
});

const certificateDomains = new ExtraType<string[]>(google, 'domains', { ...bookkeeping, isCompared: true });

interface FrontendConfig {
  readonly redirect: { readonly status: number; readonly origin: Origin } | undefined;
  readonly extras: readonly Extra[];
}

function readFrontendConfig(object: Field): FrontendConfig {
  const [origin, sslPolicy] = [object.at('spec', 'redirectToHttps'), object.at('spec', 'sslPolicy')];
  const status = statuses.read(origin.get('responseCodeName')) ?? 301;
  return {
    redirect: origin.get('enabled').boolean() ? { status, origin } : undefined,
    extras: sslPolicyName.of(sslPolicy.string() || undefined, sslPolicy),
  };
}

function readDomains(object: Field): string[] {
  const domains = object.at('spec', 'domains').items();
  return domains.map((domain) => readHostname(domain) ?? domain.missing());
}

export class Frontends {
  readonly configs: Configs<FrontendConfig>;
  private readonly certificates: Configs<string[]>;

  constructor(context: LiftContext) {
    this.configs = new Configs(context, frontendConfigKind, readFrontendConfig);
    this.certificates = new Configs(context, managedCertificateKind, readDomains);
  }

  /** None if the Ingress has no HTTPS. A name that no certificate is for gets the first, or the cloud's choice. */
  sites(ingress: Ingress): Site[] {
    const { object, app } = ingress;
    const preShared = annotations(object).get(keys.preShared);
    const managed = annotations(object).get(keys.managedCertificates);
    const managedNames = commaList(managed.text());
    // The controller lists the certificates of ManagedCertificates among the pre-shared ones.
    const ownNames = commaList(preShared.text()).filter(
      (name) => managedNames.length === 0 || !name.startsWith('mcrt-'),
    );
    const shared = cloudCertificates('preShared', ownNames, preShared);
    const issued = managedNames.flatMap((name) => {
      const domains = this.certificates.named(name, managed);
      const extras = certificateDomains.of(domains, managed);
      const site = { certificates: cloudCertificates('object', [name], managed), origin: managed, app, extras };
      const hosts = domains?.map((domain) => parseHost(domain, 'one-label'));
      return (hosts?.length ? hosts : [anyHost]).map((host): Site => ({ ...site, host }));
    });
    const named = [
      ...sitesOf(ingress, 'many-labels').filter(({ certificates }) => certificates[0]?.kind === 'secret'),
      ...issued,
    ];
    const [first] = named;
    const fallback = shared.length > 0 ? { certificates: shared, origin: preShared, app } : first;
    return fallback ? firstSites([...named, { ...fallback, host: anyHost }]) : [];
  }

  reportUnused(): void {
    this.configs.reportUnused();
    this.certificates.reportUnused();
  }
}
