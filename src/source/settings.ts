import * as z from 'zod';
import { uniqueBy } from '../base/collections.ts';
import { canonicalJson } from '../base/json.ts';

const label = '[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?';
const dnsName = `${label}(?:\\.${label})*`;

export const labelSetting = z.string().regex(new RegExp(`^${label}$`), 'expected a lower-case name without dots');
export const nameSetting = z
  .string()
  .max(253)
  .regex(new RegExp(`^${dnsName}$`), 'expected a lower-case DNS name');
export const objectNameSetting = z
  .string()
  .regex(new RegExp(`^(?:${label}/)?${dnsName}$`), 'expected NAMESPACE/NAME or NAME');
export const versionSetting = z
  .string('expected a version in quotes, since YAML reads 1.10 as 1.1')
  .regex(/^v?\d+\.\d+(?:\.\d+)?$/, 'expected a version such as "1.4"');

/** Whether a `versionSetting` is `needed` or later. A version with no patch number stands for its latest patch. */
export function atLeast(version: string, needed: string): boolean {
  const have = version.replace(/^v/, '').split('.').map(Number);
  const differences = needed.split('.').map((part, index) => (have[index] ?? Infinity) - Number(part));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

const hostPattern = z.string().regex(new RegExp(`^(?:\\*\\.)?${dnsName}$`), 'expected a lower-case host, or *.DOMAIN');

const issuerSetting = z
  .string()
  .regex(
    new RegExp(`^[A-Z]\\w*(?:\\.${dnsName})?/${dnsName}$`),
    'expected ClusterIssuer/NAME, Issuer/NAME or KIND.GROUP/NAME',
  );

const waiver = z.strictObject({
  code: z.string().describe('The code of the finding.'),
  objects: z.array(z.string()).min(1).describe('Kind/namespace/name, Kind/name or a file; * stands for any text.'),
  fields: z
    .array(z.string())
    .min(1)
    .optional()
    .describe('Only these annotations, ConfigMap keys or fields. The object may then be the one that holds the guard.'),
  reason: z
    .string('a waiver needs a reason')
    .trim()
    .min(1, 'a waiver needs a reason')
    .describe('Why this is acceptable.'),
});

const paths = z.array(z.string());

const chart = z.strictObject({
  values: z.array(z.string()).default([]).describe('Values files, the one that wins last.'),
  release: nameSetting.optional().describe("The release's name."),
  namespace: labelSetting.optional().describe("The release's namespace."),
});

export const commonSettings = z.strictObject({
  version: z
    .literal(1, 'this release reads version 1, written without quotes')
    .default(1)
    .describe('The format of this file.'),
  namespace: labelSetting.optional().describe('The namespace of objects that name none.'),
  exposure: z
    .enum(['public', 'private'])
    .optional()
    .describe(
      'Whether the internet reaches the old load balancers, where the input does not show it. The new ones follow.',
    ),
  defaults: z
    .enum(['source', 'target'])
    .default('source')
    .describe(
      'Whose timeouts, retries, affinity and balancing an app gets where it wrote none. target writes fewer policies.',
    ),
  classes: z
    .record(z.string(), z.string())
    .default({})
    .describe('The dialect of an IngressClass or a GatewayClass, where the input does not show it: CLASS: DIALECT.'),
  harmlessKinds: z
    .array(z.string())
    .default([])
    .describe('Kinds that neither route nor guard requests, as Kind.group; * stands for any text.'),
  harmlessAnnotations: z
    .array(z.string())
    .default([])
    .describe('Annotations that no controller reads; * stands for any text.'),
  hosts: z
    .record(z.string(), hostPattern)
    .default({})
    .describe(
      'New names for hosts: OLD: NEW, "*.OLD": "*.NEW" for a whole domain, or "*": HOST for rules with no host.',
    ),
  redirectOldHosts: z
    .boolean()
    .default(false)
    .describe('Whether each host that the hosts setting renames answers with a redirect to its new name.'),
  services: z
    .record(z.string(), z.record(z.string(), z.int().min(1).max(65535)))
    .default({})
    .describe('Ports of Services that the input lacks: NAMESPACE/NAME: {PORT NAME or POD PORT: SERVICE PORT}.'),
  defaultCertificate: objectNameSetting
    .optional()
    .describe("The TLS Secret, as NAMESPACE/NAME, for hosts that use the source platform's own certificate."),
  defaultIssuer: issuerSetting
    .optional()
    .describe('The cert-manager issuer, as KIND/NAME, of certificates whose annotations name none.'),
  serviceIssuer: issuerSetting
    .optional()
    .describe("The cert-manager issuer, as KIND/NAME, that takes over from the old cluster's CA for Services."),
  moveSolvers: z
    .boolean()
    .default(false)
    .describe("Whether issuers are edited to answer the moved hosts' HTTP-01 challenges on the new load balancer."),
  sameCluster: z
    .boolean()
    .optional()
    .describe('Whether the apps stay in their cluster, and keep what it supplies, where the target does not show it.'),
  proxyRanges: z
    .array(z.union([z.cidrv4(), z.cidrv6()], 'expected a CIDR'))
    .default([])
    .describe('For NetworkPolicies: the CIDRs from which a load balancer outside the cluster connects to pods.'),
  proxyNamespace: labelSetting
    .optional()
    .describe("For NetworkPolicies: the namespace of the new load balancer's pods, if it runs in the cluster."),
  proxyLabels: z
    .record(z.string(), z.union([z.string(), z.boolean()], 'expected text').pipe(z.coerce.string()))
    .default({})
    .describe('The labels of those pods, as KEY: VALUE, where the target does not fix them.'),
  parameters: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()], 'expected text').pipe(z.coerce.string()))
    .default({})
    .describe('Values for the parameters of Templates, as NAME: VALUE.'),
  environments: z
    .record(
      z.string().regex(/^\w[\w./-]*$/),
      z.union([paths, z.looseObject({ paths: paths.optional() })], 'expected a list of paths, or settings'),
    )
    .default({})
    .describe(
      'Each cluster, as NAME: {paths: [PATH], and any setting that differs there}, or NAME: [PATH]. Paths are needed only where the repository does not tell; * stands for any text.',
    ),
  charts: z
    .record(z.string(), chart)
    .default({})
    .describe(
      'How a chart that nothing in the repository deploys is installed: FOLDER: {values: [FILE], release: NAME, namespace: NAME}.',
    ),
  renderSeconds: z.int().min(1).max(3600).default(60).describe('How long one run of kustomize or Helm may take.'),
  releases: z
    .record(z.string(), nameSetting)
    .default({})
    .describe('Helm release names, as CHART: RELEASE, where they differ from the name of the chart.'),
  keepSource: z
    .boolean()
    .optional()
    .describe(
      "Keep the old objects beside the new, to run both platforms. By default only --beside keeps any: those of an old load balancer of the target's own controller.",
    ),
  waivers: z.array(waiver).default([]).describe('Findings that are accepted. A waiver for a guard opens its rule.'),
});

export type CommonSettings = z.output<typeof commonSettings>;
export type Waiver = z.output<typeof waiver>;

export class Settings {
  constructor(
    /** Every section, with its defaults filled in. */
    readonly values: CommonSettings & Readonly<Record<string, unknown>>,
    private readonly sections: ReadonlyMap<z.ZodType, unknown>,
    /** Those of each environment that has some of its own. */
    readonly byEnvironment: ReadonlyMap<string, Settings> = new Map(),
  ) {}

  in(environment: string | undefined): Settings {
    return this.byEnvironment.get(environment ?? '') ?? this;
  }

  /** What the `environments` setting says that each environment deploys. */
  get environmentPaths(): [name: string, patterns: readonly string[]][] {
    return Object.entries(this.values.environments).map(([name, entry]) => [
      name,
      Array.isArray(entry) ? entry : (entry.paths ?? []),
    ]);
  }

  /** The same with every choice about the output at its default. */
  withoutChoices(): Settings {
    return new Settings({ ...this.values, defaultCertificate: undefined }, new Map());
  }

  /** The same with one key of a dialect's section unset. */
  without(schema: z.ZodType, key: string): Settings {
    const section = { ...(this.of(schema) as object), [key]: undefined };
    return new Settings(this.values, new Map([...this.sections, [schema, section]]));
  }

  /** A dialect's section, by the schema that the dialect declares. */
  of<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return (this.sections.get(schema) ?? schema.parse({})) as z.output<Schema>;
  }
}

/** The common waivers, and those of each environment. */
export const allWaivers = (settings: Settings): Waiver[] =>
  uniqueBy(
    [settings, ...settings.byEnvironment.values()].flatMap(({ values }) => values.waivers),
    canonicalJson,
  );
