import type { GuardKind } from '../ir/guards.ts';
import type { HeaderEdit } from '../ir/headers.ts';
import type { Condition, HostMatch, Match } from '../ir/match.ts';
import type { Normalisation } from '../ir/normalisation.ts';
import type { Criterion } from '../ir/ranking.ts';
import type { Traits } from '../ir/traits.ts';
import type { Row } from './rows.ts';

/** What one class and version of a target can express. The shared passes and the support matrix read nothing else. */
export interface Profile {
  /** For findings: the platform, and its class if that matters. */
  readonly title: string;
  /** The extras, opaque guards, managed certificates and header variables that it understands. */
  readonly vocabularies: readonly string[];
  /** With `one`, the source's load balancers are merged. */
  readonly balancers: 'one' | 'many';
  /** `standard` is 80 for HTTP and 443 for HTTPS. */
  readonly ports: 'standard' | 'any';
  readonly hosts: {
    readonly wildcard: 'one-label' | 'many-labels' | false;
    readonly any: boolean;
    /** Why it cannot match on one name. */
    readonly problem?: (host: HostMatch) => string | undefined;
  };
  /** Whether a host with its own certificate gets a listener that hides broader rules, which must then name the host. */
  readonly sitesIsolate?: boolean;
  /** Whether a host that any rule names is hidden from broader rules in the same way, as a virtual host is. */
  readonly hostsIsolate?: boolean;
  readonly paths: {
    readonly exact: boolean;
    /** Whole segments, the bare path included. Every target can match all paths. */
    readonly prefix: boolean;
    /** `starts-with`, for a value that ends in a slash. */
    readonly directory: boolean;
    readonly regex: false | { readonly perHost: number; readonly length: number };
    /** Where it has no regexes: how to choose a class of the same platform that has. */
    readonly regexRemedy?: string;
    /** The literal values that it accepts. */
    readonly syntax: RegExp;
    /** Absent where the platform does not say. */
    readonly normalisation?: Normalisation;
  };
  readonly conditions: {
    readonly method: boolean;
    readonly header: boolean;
    readonly query: boolean;
    readonly regex: boolean;
    /** Why it cannot write one condition of a match, of a kind that it has. */
    readonly problem?: (condition: Condition, match: Match) => string | undefined;
  };
  /** How it orders the rules that match a request. A tie counts as the wrong order. */
  readonly ranking: readonly Criterion[];
  /** Whether a closer host may in truth outrank a better path, against `ranking`. No guard may then depend on which does. */
  readonly mayRankHostsFirst?: boolean;
  /** Whether a tie falls to the older object, then the first by name, then its first rule. Its emitter reads `winsTies`. */
  readonly breaksTies?: boolean;
  /** Its emitter can give any rule a priority, so the plan keeps the source's order whatever the ranking. */
  readonly takesPriorities?: boolean;
  readonly rewrites: {
    /**
     * `segment`: a plan's `strip` is the matched prefix and `insert` its replacement, both without a final slash.
     * `text`: `strip` is the matched value as it is (empty for all paths), and `insert` is any text.
     */
    readonly prefix: 'segment' | 'text' | false;
    readonly full: boolean;
    /** `matched`: only with the groups of the rule's own regex match. */
    readonly regex: 'any' | 'matched' | false;
    readonly host: boolean;
    /** The hosts that it can write, if not any text. */
    readonly hostSyntax?: RegExp;
    /** The replacement paths that it accepts. */
    readonly syntax: RegExp;
    /** The prefixes that it can strip, if not all that it can match. */
    readonly stripSyntax?: RegExp;
  };
  /** `upgrade` is only from HTTP to the same URL over HTTPS. */
  readonly redirects: {
    readonly scope: 'none' | 'upgrade' | 'any';
    readonly statuses: readonly number[];
    readonly port: boolean;
    /** Whether it can give any method but GET status 308 for 301, and 307 for 302. */
    readonly keepsMethod?: boolean;
  };
  readonly headers:
    | false
    | {
        readonly add: boolean;
        /** Values taken from other headers. */
        readonly copies: boolean;
        readonly emptyValues: boolean;
        /** Edits for one backend of several. */
        readonly perBackend: boolean;
        /** For each operation, in each direction. */
        readonly most: number;
        readonly valueLength?: number;
        /** The values that it takes, if not any text. */
        readonly valueSyntax?: RegExp;
        /** The edits of a request that it makes unasked. */
        readonly builtIn?: readonly Omit<HeaderEdit, 'origin'>[];
        readonly forbiddenNames?: { readonly requestHeaders?: RegExp; readonly responseHeaders?: RegExp };
      };
  /** The actions, besides forwarding and redirecting, that it can write. `error` is a closed rule; `no-route` takes a whole host. */
  readonly actions: readonly ('passthrough' | 'deny' | 'error' | 'no-route')[];
  /** Whether a rule can be on HTTPS and not on HTTP. */
  readonly httpsOnly: boolean;
  readonly backends: {
    /** For one rule; 1 means no weights. */
    readonly most: number;
    /** How it can name a port. `all` needs none. */
    readonly ports: readonly ('port' | 'portName' | 'podPort' | 'all')[];
    readonly otherNamespaces: boolean;
    /** With `only`, every Service is named as the fleet's. */
    readonly multiCluster: boolean | 'only';
    /** Whether it reaches an ExternalName Service. With `own-object` it cannot, but has an object that names any host. */
    readonly externalNames: boolean | 'unknown' | 'own-object';
    /** The names and addresses that its own object takes. */
    readonly hostSyntax?: RegExp;
    /** Whether it reaches a Service that has no selector, by its Endpoints. */
    readonly withoutPods: boolean | 'unknown';
    readonly tls: 'none' | 'unverified' | 'verified';
    readonly protocols: readonly ('http2' | 'grpc')[];
  };
  /** The rows of its table that this class and version has. It carries their traits, and their guards unless `Target.refuses`. */
  readonly rows: readonly Row[];
  /** For a kind that it lacks only as it is set up: the setting that would let it carry one. */
  readonly guardRemedies?: Readonly<Partial<Record<GuardKind, string>>>;
  /** What a backend gets when nothing is written. */
  readonly defaults: Traits;
}
