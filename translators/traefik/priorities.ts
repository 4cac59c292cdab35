// The priority that Traefik gives a match of an HTTPRoute. To this it adds the length of the route's longest hostname,
// and the number of rules from this one to the route's end. So a longer path beats a more specific host.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/provider/kubernetes/gateway/httproute.go, buildMatchRule

import { type HostMatch, hostText, isAnyPath, type Match } from '../../src/kit/matching.ts';

const weights = { method: 1000, header: 100, query: 10 };

/** `spelling` is the path's value as it is written. */
export function matchPriority({ path, conditions }: Omit<Match, 'host'>, spelling = path.value): number {
  const ofPath = path.kind === 'exact' ? 100_000 : isAnyPath(path) ? 1 : 10_000 + Buffer.byteLength(spelling) * 100;
  return conditions.reduce((sum, { on }) => sum + weights[on], ofPath);
}

export const hostLength = (host: HostMatch) => hostText(host)?.length ?? 0;
