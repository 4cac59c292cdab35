// What happens to objects between their build and the cluster: variables are filled in, and a namespace is given.

import { UsageError } from '../../base/errors.ts';
import type { Json } from '../../base/json.ts';
import { asObject, isObject, memberOf } from '../../base/json.ts';
import { Field } from '../../source/field.ts';
import { isHarmlessAnnotation } from '../../source/harmless.ts';
import type { Kinds } from '../../source/kinds.ts';
import type { Input } from '../../source/load/load.ts';
import { parameterRemedy } from '../../source/load/load.ts';
import { locate } from '../../source/location.ts';
import type { Manifest } from '../../source/manifest.ts';
import { annotationsOf, toManifest } from '../../source/manifest.ts';
import { parametersIn, substitutionRefusal } from '../../source/template.ts';
import type { Variables } from '../../source/variables.ts';
import { fill, hiddenAmong, takesVariables, unknownValue } from '../../source/variables.ts';
import { printYaml } from '../../source/yaml.ts';
import type { Deployment } from '../parts.ts';
import { deployersOf } from '../parts.ts';

/** A deployer's namespace is not given to these. Other kinds of no namespace are never looked up by name. */
const clusterWide = /^(?:Namespace|IngressClass|GatewayClass|Cluster[A-Z]\w*|CustomResourceDefinition)$/;
const encodedUnknown = Buffer.from(unknownValue).toString('base64');

export function inNamespace(manifest: Manifest, namespace: string | undefined, isForced = false): Manifest {
  if (!namespace || (manifest.namespace && !isForced) || clusterWide.test(manifest.kind)) return manifest;
  const metadata = { ...asObject(manifest.body.metadata), namespace };
  return { ...manifest, namespace, body: { ...manifest.body, metadata } };
}

/** New objects take their source's labels, and would claim a chart and a version that did not make them. */
export function withoutHelmLabels(manifest: Manifest, kinds: Kinds): Manifest {
  const metadata = asObject(manifest.body.metadata);
  if (!isObject(metadata.labels) || !kinds.isRoute(manifest.kind)) return manifest;
  const isHelms = ([key, value]: [string, unknown]) =>
    /^(?:helm\.sh\/)?chart$|^app\.kubernetes\.io\/version$/.test(key) || value === 'Helm';
  const labels = Object.fromEntries(Object.entries(metadata.labels).filter((entry) => !isHelms(entry)));
  return { ...manifest, body: { ...manifest.body, metadata: { ...metadata, labels } } };
}

export function atRevision(manifest: Manifest, deployment: Deployment | undefined): Manifest {
  const revision =
    deployment &&
    [deployment, ...deployersOf(deployment.parent).filter(() => deployment.isFlux)].find((one) => one.revision)
      ?.revision;
  return revision
    ? { ...manifest, renderedWith: { standIns: [], unseen: [], ...manifest.renderedWith, revision } }
    : manifest;
}

/** @throws UsageError past the limit. */
export function withVariables(manifest: Manifest, variables: Variables | undefined): Manifest {
  const { body, place } = manifest;
  const isFilled = variables && takesVariables(body) && JSON.stringify(body).includes('${');
  if (!isFilled) return manifest;
  const refusal = substitutionRefusal(parametersIn(body).map((name) => memberOf(variables.known, name)));
  if (refusal) throw new UsageError(`${place.document.file}: ${manifest.kind} ${manifest.name}: ${refusal}.`);
  return { ...manifest, ...toManifest(asObject(fill(body, variables)), place) };
}

/** The fields on which requests depend. A Service's own address is not among them, nor is a label or a note. */
function decisiveFields(manifest: Manifest, kinds: Kinds): Json | undefined {
  const { kind, name, namespace, body } = manifest;
  if (kind === 'Service') {
    const { ports, externalName, loadBalancerSourceRanges } = asObject(body.spec);
    return { name, namespace, ports, externalName, loadBalancerSourceRanges };
  }
  if (!kinds.find(manifest) || !kinds.bearsOnRequests(manifest)) return undefined;
  const annotations = Object.entries(annotationsOf(body)).filter(([key]) => !isHarmlessAnnotation(key));
  return { ...body, metadata: { name, namespace, annotations: Object.fromEntries(annotations) } };
}

/**
 * A route with a value that cannot be seen is not read, since any guess could open it. A Secret with one is left out,
 * as if it were not in the repository. `variables` are those that were filled into the objects or their values.
 */
export function withoutUnknowns({ manifests, problems }: Input, variables: Variables | undefined, kinds: Kinds): Input {
  const known: Input = { manifests: [], problems: [...problems] };
  for (const manifest of manifests) {
    const isSecret = manifest.kind === 'Secret';
    const fields = isSecret ? manifest.body : decisiveFields(manifest, kinds);
    const text = JSON.stringify(fields ?? null);
    const names = variables && !isSecret && takesVariables(manifest.body) ? hiddenAmong(fields, variables) : [];
    const isHidden = [unknownValue, encodedUnknown].some((mark) => text.includes(mark));
    if (!isHidden && names.length === 0) known.manifests.push(manifest);
    else if (!isSecret) {
      const { file, line } = locate(Field.root(manifest));
      const subject = `${manifest.kind} ${manifest.name}`;
      const options = names.map((name) => `--param ${name}=VALUE`).join(' ');
      const [reason, remedy] = isHidden
        ? [
            `${subject} has a value that is encrypted or comes from outside the repository`,
            'Move that value to plain values, or give what the release renders to in its place.',
          ]
        : [`${subject} has no value for ${names.join(', ')}; give ${options}`, parameterRemedy];
      const seen = printYaml(manifest.body).replaceAll(unknownValue, '{{ unknown }}');
      known.problems.push({ kind: 'unreadable', file, line, reason, remedy, text: seen });
    }
  }
  return known;
}
