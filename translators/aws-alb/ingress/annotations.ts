// The controller refuses a value that it cannot parse. Its JSON is Go's, in which a key may have any case.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/annotations/parser.go

import type * as z from 'zod';
import { goBoolean } from '../../../src/kit/annotations.ts';
import { commaList, isObject } from '../../../src/kit/base.ts';
import { annotations, type Field } from '../../../src/kit/manifests.ts';
import { reject, type Setting } from '../config.ts';

export const prefix = 'alb.ingress.kubernetes.io/';
export const ownAnnotation = /^alb\.ingress\.kubernetes\.io\//;

/** Any other is unknown, and so may be a guard. Those of a frontend NLB are left so, since it has its own address. */
const known = new RegExp(
  `^(?:${`
    load-balancer-name group.name group.order tags ip-address-type scheme subnets customer-owned-ipv4-pool
    load-balancer-attributes wafv2-acl-arn wafv2-acl-name waf-acl-id web-acl-id shield-advanced-protection
    security-groups security-group-prefix-lists manage-backend-security-group-rules inbound-cidrs listen-ports
    ssl-redirect certificate-arn ssl-policy mutual-authentication minimum-load-balancer-capacity ipam-ipv4-pool-id
    target-type target-node-labels target-group-attributes target-control-port multi-cluster-target-group
    backend-protocol backend-protocol-version healthcheck-(?:port|protocol|path|interval-seconds|timeout-seconds)
    (?:un)?healthy-threshold-count success-codes use-regex-path-match jwt-validation
    create-acm-cert acm-pca-arn dry-run-plan force-ssl-redirect
    auth-(?:type|idp-cognito|idp-oidc|on-unauthenticated-request|scope|session-cookie|session-timeout)
    (?:actions|conditions|transforms|listener-attributes).[^]+
  `
    .trim()
    .replaceAll('.', '\\.')
    .replace(/\s+/g, '|')})$`,
);

const isKnown = (key: string, value: unknown) =>
  known.test(key) || (key === 'enable-frontend-nlb' && goBoolean.parse(String(value)) === false);

/** The keys of `authenticationRequestExtraParams` are the user's own. */
function withLowerKeys(value: unknown, depth = 0): unknown {
  if (depth > 8) return null;
  if (Array.isArray(value)) return value.map((item) => withLowerKeys(item, depth + 1));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, held]) => held !== null);
  return Object.fromEntries(
    entries.map(([key, held]) => [
      key.toLowerCase(),
      /extraparams$/i.test(key) ? held : withLowerKeys(held, depth + 1),
    ]),
  );
}

export class Annotations {
  private constructor(private readonly values: ReadonlyMap<string, Setting<string>>) {}

  /** Takes those that the controller knows. */
  static of(object: Field): Annotations {
    const own = annotations(object)
      .members()
      .filter(({ key, shown }) => String(key).startsWith(prefix) && isKnown(String(key).slice(prefix.length), shown));
    return new Annotations(
      new Map(own.map((origin) => [String(origin.key).slice(prefix.length), { value: origin.text() ?? '', origin }])),
    );
  }

  /** A Service's annotations win over its Ingress's. */
  under(other: Annotations | undefined): Annotations {
    return other?.values.size ? new Annotations(new Map([...this.values, ...other.values])) : this;
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  text(key: string): Setting<string> | undefined {
    return this.values.get(key);
  }

  list(key: string): Setting<string[]> | undefined {
    return this.parsed(key, 'a list', commaList);
  }

  flag(key: string): Setting<boolean> | undefined {
    return this.parsed(key, 'true or false', goBoolean.parse);
  }

  integer(key: string): Setting<number> | undefined {
    return this.parsed(key, 'a whole number', (text) => (/^[-+]?\d{1,10}$/.test(text) ? Number(text) : undefined));
  }

  /** `a=1,b=2`. A backslash escapes a comma. */
  map(key: string): Setting<Record<string, string>> | undefined {
    return this.parsed(key, 'a list of KEY=VALUE', (text) => {
      const pairs = (text.match(/(?:\\.|[^,])+/gs) ?? []).map((pair) => pair.replace(/\\(.)/gs, '$1').trim());
      const entries = pairs.filter(Boolean).map((pair) => [pair.split('=', 1)[0] ?? '', pair] as const);
      if (entries.some(([name, pair]) => !name || name === pair)) return undefined;
      return Object.fromEntries(entries.map(([name, pair]) => [name.trim(), pair.slice(name.length + 1).trim()]));
    });
  }

  /** The schema's keys are in lower case, unless `keepsCase`. */
  json<T>(key: string, schema: z.ZodType<T>, keepsCase = false): Setting<T> | undefined {
    return this.parsed(key, 'JSON of the form that the controller documents', (text) => {
      try {
        const value: unknown = JSON.parse(text);
        return schema.safeParse(keepsCase ? value : withLowerKeys(value)).data;
      } catch {
        return undefined;
      }
    });
  }

  private parsed<T>(key: string, expected: string, parse: (text: string) => T | undefined): Setting<T> | undefined {
    const written = this.values.get(key);
    if (!written) return undefined;
    const { origin } = written;
    return { value: parse(written.value) ?? reject(origin, `The value is not ${expected}.`), origin };
  }
}
