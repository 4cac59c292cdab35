// Will the apps serve on the target? Mends or names what would stop them, in the objects beside the routes.

import type { Findings } from '../../ir/findings/findings.ts';
import type { Model } from '../../ir/model.ts';
import type { Settings } from '../../source/settings.ts';
import type { Written } from './arrivals.ts';
import { checkCoverage } from './certificate-coverage.ts';
import { writeCertificates } from './certificates.ts';
import { Connections } from './connections.ts';
import { dependenceSearch, reportSuppliedToRoutes } from './dependence.ts';
import { reportFixedHosts } from './fixed-hosts.ts';
import { lostHeaderSearch, SetHeaders } from './headers.ts';
import { type After, type Before, Move } from './move.ts';
import { Neighbourhood } from './neighbourhood.ts';
import { admitNewProxies, policyObjectsIn } from './network.ts';
import { OldHosts } from './old-hosts.ts';
import { referenceSearch } from './references.ts';
import { searchNeighbours } from './search.ts';
import { writeServiceCertificates } from './service-certificates.ts';
import { checkSolvers } from './solvers.ts';
import { reportTrustedProxies } from './trusted-proxies.ts';

/** The mends join the output, unless a host is unsafe and it has to be written again. */
type Served = Pick<Move, 'mends' | 'unsafeHosts' | 'faults'>;

export class Serving {
  private readonly move: Move;
  private readonly connections: Connections | undefined;
  private readonly headers = new SetHeaders();
  private readonly oldHosts: OldHosts | undefined;

  constructor(before: Before, after: After, { values }: Settings, findings: Findings) {
    this.move = new Move(before, after, values, findings);
    this.connections = policyObjectsIn(this.move.input).length > 0 ? new Connections(this.move) : undefined;
    this.oldHosts = Object.keys(values.hosts).length > 0 ? new OldHosts(this.move) : undefined;
  }

  /** Takes note of a part of the output. `model` is that part as the target reads it. */
  add(objects: readonly Written[], model: Model): void {
    this.move.arrivals.add(objects, model, (handler, app, balancer) => {
      this.connections?.add(handler, app, balancer);
      this.headers.add(handler, app);
    });
    this.oldHosts?.add(objects);
  }

  finish(): Served {
    const { move } = this;
    const neighbourhood = new Neighbourhood(move);
    const certificates = writeCertificates(move);
    checkCoverage(certificates, move);
    this.oldHosts?.reportOutput();
    const searches = [referenceSearch(move), this.oldHosts?.search];
    if (!move.before.keepsBalancer) {
      const toSolvers = checkSolvers(certificates, move);
      admitNewProxies([...(this.connections?.all ?? []), ...toSolvers], move);
      writeServiceCertificates(neighbourhood, move);
      reportSuppliedToRoutes(move);
      reportFixedHosts(move);
      reportTrustedProxies(neighbourhood, move);
      searches.unshift(dependenceSearch(neighbourhood, move));
      searches.push(lostHeaderSearch(this.headers, neighbourhood, move));
    }
    searchNeighbours(searches, neighbourhood, move);
    const { mends, unsafeHosts, faults } = move;
    return { mends, unsafeHosts, faults };
  }
}
