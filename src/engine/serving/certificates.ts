// Writes a Certificate for each Secret that an annotation kept issued, and that nothing in the output would.

import { isIP } from 'node:net';
import { groupBy, lazy, type NonEmpty, orNothing, unique } from '../../base/collections.ts';
import { asObject, type JsonObject, listAt, sameData, valueAt } from '../../base/json.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import { hostText, parseHost } from '../../ir/match.ts';
import { metadata } from '../../plan/emit-context.ts';
import { type Bundle, byAge } from '../../source/bundle.ts';
import { Field, fieldsAt, peek } from '../../source/field.ts';
import { annotationsOf, type Manifest, type ObjectName, qualifiedName } from '../../source/manifest.ts';
import { readLabels } from '../../source/metadata.ts';
import type { Labels } from '../../source/selectors.ts';
import {
  certManager,
  type IssuerRef,
  issuerIn,
  parseIssuer,
  readAnnotations,
  solverOverrides,
} from './certificate-annotations.ts';
import { type Request, requestsOf } from './certificate-requests.ts';
import type { Move } from './move.ts';

/** A Secret that cert-manager will issue on the target. */
export interface Issued extends ObjectName {
  readonly hosts: readonly string[];
  readonly issuer: IssuerRef | undefined;
  /** Of its Certificate. An issuer picks a solver by them. */
  readonly labels: Labels;
  /** Where its challenges are sent through a class or an Ingress of its own choosing, in the input. */
  readonly override?: Field;
}

export function certificateFor(
  secret: ObjectName,
  spec: JsonObject,
  labels?: Labels,
  annotations?: Labels,
): JsonObject {
  const head = metadata(secret, labels, annotations);
  return {
    apiVersion: `${certManager}/v1`,
    kind: 'Certificate',
    metadata: head,
    spec: { secretName: secret.name, ...spec },
  };
}

const labelsOf = (manifest: Manifest) => peek(manifest, readLabels) ?? {};

export function issuedBy(manifest: Manifest): Issued {
  const { secretName, dnsNames, commonName, issuerRef } = asObject(manifest.body.spec);
  const { name, kind, group } = asObject(issuerRef);
  const overrides = Object.values(solverOverrides);
  return {
    namespace: manifest.namespace,
    name: String(secretName),
    hosts: (orNothing(listAt(dnsNames)) ?? [commonName ?? []].flat()).map(String),
    issuer: name
      ? { name: String(name), kind: String(kind || 'Issuer'), group: String(group || certManager) }
      : undefined,
    labels: labelsOf(manifest),
    override: fieldsAt(Field.root(manifest), 'metadata.annotations.*').find(({ key }) => overrides.includes(`${key}`)),
  };
}

/** By Secret, the input's own Certificates. */
export function certificatesIn(input: Bundle): Map<string, NonEmpty<Manifest>> {
  return groupBy(input.ofKind(certManager, 'Certificate'), ({ namespace, body }) =>
    qualifiedName({ namespace, name: String(asObject(body.spec).secretName) }),
  );
}

/** The flags of cert-manager's controller, if that is in the input. */
function controllerDefault({ input }: Move): IssuerRef | undefined {
  for (const { body } of input.ofKind('apps', 'Deployment')) {
    const words = listAt(valueAt(body, ['spec', 'template', 'spec', 'containers', 0, 'args'])).map(String);
    const flag = (part: string) => words.find((word) => word.startsWith(`--default-issuer-${part}=`))?.split('=')[1];
    const name = flag('name');
    if (name) return { name, kind: flag('kind') || 'Issuer', group: flag('group') || certManager };
  }
  return undefined;
}

/** The annotation is about to go, so the Certificate is written all the same. It issues nothing until this is replaced. */
const placeholder: IssuerRef = { name: 'choose-an-issuer', kind: 'ClusterIssuer', group: certManager };

class CertificateWriter {
  private readonly defaultIssuer = lazy(
    () => parseIssuer(this.move.settings.defaultIssuer) ?? controllerDefault(this.move),
  );
  private readonly writesGateways = lazy(() =>
    [...this.move.arrivals.byBalancer.keys()].some(({ app, assumed }) => assumed || !!app),
  );

  constructor(private readonly move: Move) {}

  issuerOf({ annotations }: Request): IssuerRef | undefined {
    const named = issuerIn(annotations) ?? this.defaultIssuer();
    return typeof named === 'string' ? undefined : named;
  }

  /** `made` is the Certificate that cert-manager made for it, in an export of the cluster. */
  write(requests: NonEmpty<Request>, made: Manifest | undefined): Issued | undefined {
    const [first] = requests;
    const { owner, origin, annotations: given } = first;
    const { findings } = this.move;
    const detail = `Secret ${qualifiedName(first)}`;
    const refuse = (where: Field, why: string) => {
      findings.report(servingFindings['certificate-not-written'], where, { detail: `${detail}: ${why}` });
      return undefined;
    };
    const [named, { spec, annotations, invalid }] = [issuerIn(given), readAnnotations(given, owner.name)];
    if (typeof named === 'string') return refuse(origin, named);
    if (invalid[0]) return refuse(origin.parent?.get(invalid[0]) ?? origin, 'cert-manager refuses this value');
    if (!made && this.move.input.find(certManager, 'Certificate', first.namespace, first.name))
      return refuse(origin, 'a Certificate for another Secret has its name');
    const known = named ?? (made && issuedBy(made).issuer) ?? this.defaultIssuer();
    if (!known) this.move.sayOnce(servingFindings['issuer-needed']);
    const issuer = known ?? placeholder;
    for (const other of requests) {
      const isAlike = sameData(
        [issuerIn(other.annotations) ?? named, readAnnotations(other.annotations, '').spec],
        [named, spec],
      );
      if (!isAlike) findings.report(servingFindings['issuers-disagree'], other.origin, { detail });
    }

    const all = [...requests.flatMap(({ hosts }) => hosts), ...listAt(spec.dnsNames).map(String)];
    const names = unique(all.flatMap((host) => this.namesFor(host, first)));
    const hosts = names.filter((name) => !isIP(name));
    const ipAddresses = orNothing(unique([...names.filter((name) => isIP(name)), ...listAt(spec.ipAddresses)]));
    const commonName = typeof spec.commonName === 'string' ? this.namesFor(spec.commonName, first)[0] : undefined;
    // An override holds only for a solver that makes Ingresses. It is harmless once a Gateway's solver takes over.
    for (const key of this.writesGateways() ? [] : Object.values(solverOverrides)) delete annotations[key];
    // As cert-manager does: kubectl would prune an object that carries another's ApplySet.
    const { 'applyset.kubernetes.io/part-of': _, ...labels } = labelsOf(owner);
    const whole = { issuerRef: issuer, ...spec, commonName, dnsNames: orNothing(hosts), ipAddresses };
    const object = certificateFor(first, whole, labels, annotations);
    const renamed = made ? { metadata: { ...asObject(object.metadata), name: made.name } } : {};
    this.move.add(
      { ...object, ...renamed },
      requests.map((one) => one.owner),
      made,
    );
    findings.report(servingFindings['certificate-written'], origin, { detail });
    if (first.isOfShim && this.move.settings.sameCluster !== false)
      this.move.sayOnce(servingFindings['certificate-still-owned']);
    return { namespace: first.namespace, name: first.name, hosts, issuer: known, labels };
  }

  /** A renamed host keeps its old name too, for as long as the output answers under that. */
  private namesFor(host: string, secret: ObjectName): string[] {
    const now = hostText(this.move.rename(parseHost(host, 'one-label'))) ?? host;
    return now !== host && this.move.arrivals.served.has(`${qualifiedName(secret)} ${host}`) ? [now, host] : [now];
  }
}

function isOwnedByOneOf({ body }: Manifest, requests: readonly Request[]): boolean {
  const owners = listAt(asObject(body.metadata).ownerReferences).map(asObject);
  return owners.some(({ kind, name }) => requests.some(({ owner }) => owner.kind === kind && owner.name === name));
}

/** @returns by Secret, all that cert-manager will issue: for these Certificates, the input's, and the output's annotations. */
export function writeCertificates(move: Move): Map<string, Issued> {
  const { before, after } = move;
  const writer = new CertificateWriter(move);
  const held = certificatesIn(move.input);
  const issued = new Map(Array.from(held, ([secret, [manifest]]) => [secret, issuedBy(manifest)]));
  const stillAsked = groupBy(move.arrivals.requests, qualifiedName);
  const { requests, idle } = requestsOf(after.replaced, before.models);
  for (const origin of before.keepsBalancer ? [] : idle)
    move.findings.report(servingFindings['issuer-annotation-idle'], origin);
  const bySecret = groupBy(
    requests.toSorted((a, b) => byAge(a.owner, b.owner)),
    qualifiedName,
  );
  for (const [secret, same] of bySecret) {
    const [made] = held.get(secret) ?? [];
    const [asked] = stillAsked.get(secret) ?? [];
    // An add-on's annotation may mean something to cert-manager too, but then with an issuer that nobody chose.
    if (asked?.isOfShim && !same[0].isOfShim && !issuerIn(asked.annotations)) stillAsked.delete(secret);
    if (stillAsked.has(secret) || (made && !isOwnedByOneOf(made, same))) continue;
    const written = writer.write(same, made);
    if (written) issued.set(secret, written);
  }
  for (const [secret, same] of stillAsked) {
    const [{ namespace, name, owner }, old] = [same[0], bySecret.get(secret)];
    const [made] = held.get(secret) ?? [];
    if (made && !isOwnedByOneOf(made, old ?? [])) continue;
    const override = Object.keys(solverOverrides).find((key) => annotationsOf(owner.body)[key] !== undefined);
    issued.set(secret, {
      namespace,
      name,
      hosts: unique(same.flatMap(({ hosts }) => hosts)),
      issuer: writer.issuerOf(same[0]),
      labels: labelsOf(owner),
      override: override ? old?.[0].origin.parent?.get(override) : undefined,
    });
  }
  return issued;
}
