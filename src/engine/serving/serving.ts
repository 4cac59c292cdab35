// Will the apps serve on the target? Mends or names what would stop them, in the objects beside the routes.

import type { Findings } from '../../ir/findings/findings.ts';
import type { Settings } from '../../source/settings.ts';
import { checkCoverage } from './certificate-coverage.ts';
import { writeCertificates } from './certificates.ts';
import { connectionsOf } from './connections.ts';
import { dependenceSearch, reportSuppliedToRoutes } from './dependence.ts';
import { reportFixedHosts } from './fixed-hosts.ts';
import { lostHeaderSearch } from './headers.ts';
import { type After, type Before, Move } from './move.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { admitNewProxies } from './network.ts';
import { oldHostSearch } from './old-hosts.ts';
import { referenceSearch } from './references.ts';
import { searchNeighbours } from './search.ts';
import { writeServiceCertificates } from './service-certificates.ts';
import { checkSolvers } from './solvers.ts';
import { reportTrustedProxies } from './trusted-proxies.ts';

/** The mends join the output, unless a host is unsafe and it has to be written again. */
type Served = Pick<Move, 'mends' | 'unsafeHosts' | 'faults'>;

export function keepServing(before: Before, after: After, { values }: Settings, findings: Findings): Served {
  const move = new Move(before, after, values, findings);
  const neighbourhood = new Neighbourhood(move);
  const certificates = writeCertificates(move);
  checkCoverage(certificates, move);
  const searches = [referenceSearch(move), oldHostSearch(move)];
  if (!before.keepsBalancer) {
    const toSolvers = checkSolvers(certificates, move);
    admitNewProxies(() => [...connectionsOf(move), ...toSolvers], move);
    writeServiceCertificates(neighbourhood, move);
    reportSuppliedToRoutes(move);
    reportFixedHosts(move);
    reportTrustedProxies(neighbourhood, move);
    searches.unshift(dependenceSearch(neighbourhood, move));
    searches.push(lostHeaderSearch(neighbourhood, move));
  }
  searchNeighbours(searches, neighbourhood, move);
  const { mends, unsafeHosts, faults } = move;
  return { mends, unsafeHosts, faults };
}
