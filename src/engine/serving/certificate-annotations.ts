// What cert-manager's ingress-shim makes of an object's annotations.
// https://github.com/cert-manager/cert-manager/blob/master/pkg/controller/certificate-shim/helper.go

import { isIP } from 'node:net';
import { isObject, type Json, type JsonObject } from '../../base/json.ts';
import { commaList } from '../../base/text.ts';
import { parseDuration } from '../../ir/duration.ts';
import type { Bundle } from '../../source/bundle.ts';
import type { Manifest } from '../../source/manifest.ts';
import type { Labels } from '../../source/selectors.ts';

export const certManager = 'cert-manager.io';
export const acmeFlag = 'kubernetes.io/tls-acme';
export const issuerKeys = ['cluster-issuer', 'issuer', 'issuer-name'].map((name) => `${certManager}/${name}`);

export type IssuerRef = { name: string; kind: string; group: string };

/** From `Kind/name` or `Kind.group/name`. */
export function parseIssuer(text: string | undefined): IssuerRef | undefined {
  const [, kind, group = certManager, name] = /^(\w+)(?:\.([^/]+))?\/(.+)$/.exec(text ?? '') ?? [];
  return kind && name ? { name, kind, group } : undefined;
}

/** Nothing if they name none; text says why cert-manager refuses them. */
export function issuerIn(annotations: Labels): IssuerRef | string | undefined {
  const at = (name: string) => annotations[`${certManager}/${name}`];
  const [ofCluster, name] = [at('cluster-issuer'), at('issuer') ?? at('issuer-name')];
  const [kind, group] = [at('issuer-kind'), at('issuer-group')];
  if (ofCluster && (at('issuer') ?? kind ?? group) !== undefined)
    return 'cluster-issuer excludes issuer, issuer-kind and issuer-group';
  if (ofCluster) return { name: ofCluster, kind: 'ClusterIssuer', group: certManager };
  return name ? { name, kind: kind || 'Issuer', group: group || certManager } : undefined;
}

/** Gives nothing for a value that cert-manager refuses. */
type Reader = (text: string) => Json | undefined;

const text: Reader = (value) => value;
const oneOf =
  (...choices: string[]): Reader =>
  (value) =>
    choices.find((choice) => choice === value);
const listOf =
  (isValid: (item: string) => boolean): Reader =>
  (value) =>
    commaList(value).every(isValid) ? commaList(value) : undefined;
const whole =
  (least: number, most = 2 ** 31 - 1): Reader =>
  (value) =>
    /^\+?\d+$/.test(value) && Number(value) >= least && Number(value) <= most ? Number(value) : undefined;
const lasting =
  (leastMinutes: number): Reader =>
  (value) =>
    (parseDuration(value) ?? 0) >= leastMinutes * 60_000 ? value : undefined;

/** One line of CSV, so that a name can hold a comma. */
const csv: Reader = (value) => {
  const cells = Array.from(`${value},`.matchAll(/(?:"((?:[^"]|"")*)"|([^",]*)),/gy));
  const isWhole = cells.reduce((length, [cell]) => length + cell.length, 0) === value.length + 1;
  return isWhole ? cells.map(([, quoted, plain = '']) => quoted?.replaceAll('""', '"') ?? plain) : undefined;
};

const secretTemplate: Reader = (value) => {
  const isTextMap = (map: unknown) => isObject(map) && Object.values(map).every((one) => typeof one === 'string');
  try {
    const template: Json = JSON.parse(value);
    const isKnown = ([key, map]: [string, unknown]) => ['labels', 'annotations'].includes(key) && isTextMap(map);
    return isObject(template) && Object.entries(template).every(isKnown) ? template : undefined;
  } catch {
    return undefined;
  }
};

const usages =
  'signing,digital signature,content commitment,key encipherment,key agreement,data encipherment,cert sign,crl sign,encipher only,decipher only,any,server auth,client auth,code signing,email protection,s/mime,ipsec end system,ipsec tunnel,ipsec user,timestamping,ocsp signing,microsoft sgc,netscape sgc'.split(
    ',',
  );

/** By the annotation's name: the field of the Certificate's `spec`, and how it is read. */
const fields = new Map<string, readonly [string, Reader]>([
  ['common-name', ['commonName', (value) => (Buffer.byteLength(value) <= 64 ? value : undefined)]],
  ['alt-names', ['dnsNames', commaList]],
  ['ip-sans', ['ipAddresses', listOf((item) => isIP(item) > 0)]],
  ['uri-sans', ['uris', commaList]],
  ['email-sans', ['emailAddresses', listOf((item) => /^[^\s<>@]+@[^\s<>@]+$/.test(item))]],
  ['subject-organizations', ['subject.organizations', csv]],
  ['subject-organizationalunits', ['subject.organizationalUnits', csv]],
  ['subject-countries', ['subject.countries', csv]],
  ['subject-provinces', ['subject.provinces', csv]],
  ['subject-localities', ['subject.localities', csv]],
  ['subject-postalcodes', ['subject.postalCodes', csv]],
  ['subject-streetaddresses', ['subject.streetAddresses', csv]],
  ['subject-serialnumber', ['subject.serialNumber', text]],
  ['duration', ['duration', lasting(60)]],
  ['renew-before', ['renewBefore', lasting(5)]],
  ['renew-before-percentage', ['renewBeforePercentage', whole(1, 99)]],
  ['usages', ['usages', listOf((item) => usages.includes(item))]],
  ['revision-history-limit', ['revisionHistoryLimit', whole(1)]],
  ['private-key-algorithm', ['privateKey.algorithm', oneOf('RSA', 'ECDSA', 'Ed25519')]],
  ['private-key-encoding', ['privateKey.encoding', oneOf('PKCS1', 'PKCS8')]],
  ['private-key-size', ['privateKey.size', whole(256, 8192)]],
  ['private-key-rotation-policy', ['privateKey.rotationPolicy', oneOf('Never', 'Always')]],
  ['secret-template', ['secretTemplate', secretTemplate]],
]);

const acme = `acme.${certManager}/http01-`;
export const ignoredListeners = `${certManager}/ignore-tls-listeners`;
const spent = new Set([...issuerKeys, `${certManager}/issuer-kind`, `${certManager}/issuer-group`, ignoredListeners]);

/** The annotations of a Certificate that send its challenges through another class or Ingress than the solver's. */
export const solverOverrides: Labels = {
  [`${acme}ingress-class`]: `${acme}override-ingress-class`,
  [`${acme}ingress-ingressclassname`]: `${acme}override-ingress-ingressclassname`,
  [`${acme}edit-in-place`]: `${acme}override-ingress-name`,
};

export interface Asked {
  readonly spec: JsonObject;
  readonly annotations: Record<string, string>;
  /** The annotations for which cert-manager makes no Certificate at all. */
  readonly invalid: readonly string[];
}

/** `owner` is the name of the annotated object. */
export function readAnnotations(given: Labels, owner: string): Asked {
  const [spec, annotations, invalid]: [JsonObject, Record<string, string>, string[]] = [{}, {}, []];
  for (const [key, value] of Object.entries(given)) {
    if (!/^(?:[-a-z]+\.)?cert-manager\.io\//.test(key) || spent.has(key) || !value) continue;
    const [path, read] = fields.get(key.slice(certManager.length + 1)) ?? [];
    const override = solverOverrides[key];
    if (path && read) {
      const [first = '', second] = path.split('.');
      const [member, held] = [read(value), spec[first]];
      if (member === undefined) invalid.push(key);
      spec[first] = second ? { ...(isObject(held) ? held : {}), [second]: member } : member;
    } else if (!override) annotations[key] = value;
    else if (!key.endsWith('edit-in-place')) annotations[override] = value;
    else if (value === 'true') {
      annotations[override] = owner;
      annotations[`${certManager}/issue-temporary-certificate`] = 'true';
    }
  }
  return { spec, annotations, invalid };
}

/** `namespace` is the Certificate's. */
export function findIssuer(input: Bundle, { group, kind, name }: IssuerRef, namespace: string): Manifest | undefined {
  return kind === 'ClusterIssuer'
    ? input.ofKind(group, kind).find((issuer) => issuer.name === name)
    : input.find(group, kind, namespace, name);
}
