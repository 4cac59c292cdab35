// Apps that believe X-Forwarded-For only from the old load balancer's addresses, or count on its place in that header.

import { lazy, remember } from '../../base/collections.ts';
import { type AddressSet, intersect, parseCidr, subtract } from '../../ir/addresses.ts';
import type { Note } from '../../ir/finding-types.ts';
import { servingFindings } from '../../ir/findings/serving.ts';
import type { Proxies } from '../../plan/platform.ts';
import type { Field } from '../../source/field.ts';
import type { Manifest } from '../../source/manifest.ts';
import { Callers } from './callers.ts';
import type { Move } from './move.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { addressesOf } from './network-policies.ts';
import { fieldAt, type Probe, probeObject } from './search.ts';
import { mayHaveTrustSetting, type TrustSetting, trustSettingsIn } from './trust-settings.ts';

const privateRanges = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'];
/** Where pods and a network's own load balancers have their addresses. */
const inNetwork = [...privateRanges, '100.64.0.0/10', 'fc00::/7'];
const meansAll = /^(?:\*+|true|all|0\.0\.0\.0\/0)$/i;
const meansPrivate = /^(?:private_ranges|private_subnets|uniquelocal)$/i;
const meansNone = /^(?:false|0|none|static|loopback|linklocal|localhost)$/i;

const covers = (set: AddressSet, cidrs: readonly string[]) => subtract(addressesOf(cidrs), set).length === 0;
const meets = (set: AddressSet, cidrs: readonly string[]) => intersect(set, addressesOf(cidrs)).length > 0;
const rangesOf = (proxies: Proxies) => (proxies.kind === 'ranges' ? proxies.ranges : undefined);

/** The two load balancers of an app, as its pods see them. */
interface Change {
  readonly old: Proxies;
  readonly now: Proxies;
  /** How many entries the new one adds to X-Forwarded-For beyond those of the old: -1, 0 or 1. */
  readonly moreEntries: number;
  readonly staysInCluster: boolean;
}

/** With `isCertain`, the input shows that the app will take another address for the client's. */
type Verdict = Note & { readonly isCertain: boolean };

const ownAddressAdded = "The new one adds its own address to X-Forwarded-For, after the client's.";

function judgeCount(count: number, isCertain: boolean, { moreEntries }: Change): Verdict | undefined {
  if (moreEntries === 0 || count === 0 || count + moreEntries === 0) return undefined;
  return {
    isCertain,
    cause:
      moreEntries > 0
        ? ownAddressAdded
        : 'The new one adds one entry fewer, so a client could give the one that is read.',
    remedy: `Count one proxy ${moreEntries > 0 ? 'more' : 'fewer'} when traffic moves.`,
  };
}

function judgeList(words: readonly string[], { old, now, moreEntries, staysInCluster }: Change): Verdict | undefined {
  if (words.some((word) => meansAll.test(word))) return undefined;
  const listed = words.flatMap((word) => (meansPrivate.test(word) ? privateRanges : meansNone.test(word) ? [] : word));
  const trusted = addressesOf(listed);
  // A variable, a host name or a pattern may stand for any address.
  const isWhole = listed.every((word) => parseCidr(word));
  if (isWhole && !meets(trusted, rangesOf(old) ?? inNetwork)) return undefined;
  const ranges = rangesOf(now);
  const lacking = ranges?.filter((range) => !covers(trusted, [range])) ?? [];
  const own = moreEntries > 0 ? ", and the load balancer's own address, which it adds to X-Forwarded-For" : '';
  const remedy = `Add the addresses that the new load balancer connects from${own}.`;
  if (lacking.length > 0) return { isCertain: isWhole, remedy, detail: `it connects from ${lacking.join(', ')}` };
  const sharesPodRange =
    old.kind === 'pods' &&
    now.kind === 'pods' &&
    staysInCluster &&
    trusted.some(([first, last]) => last - first > 255n);
  if (!ranges && !sharesPodRange && !covers(trusted, privateRanges))
    return { isCertain: isWhole && now.kind === 'pods' && !meets(trusted, inNetwork), remedy };
  if (moreEntries <= 0) return undefined;
  return { isCertain: false, cause: ownAddressAdded, remedy: "Add the load balancer's own address." };
}

function judge(settings: readonly TrustSetting[], change: Change): Verdict | undefined {
  const isNumber = ({ words }: TrustSetting) => /^\d{1,2}$/.test(words.join());
  const counted = settings.find(isNumber);
  const count = Number(counted?.words[0]);
  const words = settings.flatMap((one) => (one.isCount || isNumber(one) ? [] : one.words));
  // Under a list's name, 1 may only mean yes.
  return (counted && judgeCount(count, counted.isCount || count > 1, change)) ?? judgeList(words, change);
}

function changesOf(move: Move): Map<Manifest, Change[]> {
  const { to } = move.after;
  const callers = new Callers(move);
  const changes = new Map<Manifest, Change[]>();
  for (const balancer of move.arrivals.byBalancer.keys()) {
    for (const app of move.arrivals.appsOn(balancer)) {
      const home = move.homeOf(app);
      if (!home) continue;
      remember(changes, app, () => []).push({
        old: callers.oldProxiesOf(home),
        now: callers.proxiesOf(balancer),
        moreEntries: Number(!!to.platform.forwardsOwnAddress) - Number(!!home.dialect.platform.forwardsOwnAddress),
        staysInCluster: !move.leavesClusterOf(home.dialect),
      });
    }
  }
  return changes;
}

/** A list may be spread over several lines or variables, so an object's settings are judged together, at the first. */
function settingsOf(object: Manifest): { settings: TrustSetting[]; at: Field } | undefined {
  if (!mayHaveTrustSetting(object)) return undefined;
  const settings: TrustSetting[] = [];
  let at: Field | undefined;
  const collect: Probe = (value, path) => {
    for (const one of trustSettingsIn(value, path).filter(({ words }) => words.length > 0)) {
      at ??= fieldAt(object, path);
      settings.push(one);
    }
    return undefined;
  };
  probeObject(object, [collect], () => undefined);
  return at && { settings, at };
}

export function reportTrustedProxies(neighbourhood: Neighbourhood, move: Move): void {
  const changes = lazy(() => changesOf(move));
  for (const [object, apps] of neighbourhood.all()) {
    const found = settingsOf(object);
    if (!found) continue;
    const verdicts = [...apps].flatMap((app) =>
      (changes().get(app) ?? []).flatMap((change) => {
        const verdict = judge(found.settings, change);
        return verdict ? { ...verdict, app } : [];
      }),
    );
    const certain = verdicts.filter(({ isCertain }) => isCertain);
    const { cause, remedy, detail } = certain[0] ?? verdicts[0] ?? {};
    const type = servingFindings[certain.length > 0 ? 'proxy-not-trusted' : 'proxy-trust-unchecked'];
    const broken = certain.map(({ app }) => app);
    if (remedy) move.name(type, found.at, broken, { cause, remedy, detail });
  }
}
