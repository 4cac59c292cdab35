// Which dialect each routing object belongs to.
import { append } from '../collections.ts';
import type { Bundle } from '../manifests/bundle.ts';
import { peek } from '../manifests/field.ts';
import type { Manifest } from '../manifests/manifest.ts';
import type { Claim, Dialect } from './dialect.ts';

type Claims = Map<Manifest, { dialect: Dialect; claim: Claim }[]>;

export interface Detection {
  /** The dialects to read, in the registry's order. */
  readonly sources: readonly Dialect[];
  /** An object that is not here is no dialect's in particular. */
  readonly owners: ReadonlyMap<Manifest, readonly Dialect[]>;
  /** Objects that more than one dialect could have served, with those dialects. */
  readonly assumed: ReadonlyMap<Manifest, readonly Dialect[]>;
}

function claimsOn(bundle: Bundle, dialects: readonly Dialect[]): Claims {
  const claims: Claims = new Map();
  for (const dialect of dialects) {
    for (const manifest of dialect.kinds.flatMap(([group, kind]) => bundle.ofKind(group, kind))) {
      // A malformed object must still reach a lifter, which says what is wrong with it.
      const { claim } = peek(manifest, (object) => ({ claim: dialect.recognise(object, bundle) })) ?? {
        claim: 'fallback' as const,
      };
      if (claim) append(claims, manifest, { dialect, claim });
    }
  }
  return claims;
}

export interface DetectOptions {
  /** What the user named. */
  readonly from?: Dialect;
  /** Objects already in this dialect are left alone, if there are any others. */
  readonly target?: Dialect;
}

export function detect(bundle: Bundle, dialects: readonly Dialect[], { from, target }: DetectOptions): Detection {
  const claims = claimsOn(bundle, dialects);
  const claimants = (manifest: Manifest, wanted?: Claim) =>
    (claims.get(manifest) ?? []).filter(({ claim }) => !wanted || claim === wanted).map(({ dialect }) => dialect);
  const present = new Set([...claims.keys()].flatMap((manifest) => claimants(manifest, 'certain')));
  const owners = new Map<Manifest, Dialect[]>();
  const assumed = new Map<Manifest, Dialect[]>();
  for (const manifest of claims.keys()) {
    const certain = claimants(manifest, 'certain');
    if (certain.length > 0) owners.set(manifest, certain);
    else if (from && claimants(manifest).includes(from)) owners.set(manifest, [from]);
    else {
      const likely = claimants(manifest, 'possible').filter((dialect) => present.has(dialect));
      owners.set(manifest, likely.length === 1 ? likely : claimants(manifest, 'fallback').slice(0, 1));
      if (!from && claimants(manifest).length > 1) assumed.set(manifest, claimants(manifest));
    }
  }
  const owning = new Set([...owners.values()].flat());
  if (from) {
    // The user's word beats the markers, when it would otherwise select nothing.
    if (!owning.has(from)) {
      for (const manifest of from.kinds.flatMap(([group, kind]) => bundle.ofKind(group, kind)))
        owners.set(manifest, [from]);
    }
    return { sources: [from], owners, assumed };
  }
  const found = dialects.filter((dialect) => owning.has(dialect));
  const others = found.filter((dialect) => dialect !== target);
  return { sources: others.length > 0 ? others : found, owners, assumed };
}
