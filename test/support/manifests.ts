import { printYaml } from '../../src/manifests/yaml.ts';

/** A YAML stream of objects, and of text that is YAML already. */
export const stream = (...parts) =>
  parts
    .flat()
    .map((part) => (typeof part === 'string' ? `---\n${part}\n` : `---\n${printYaml(part)}`))
    .join('');

export function service(
  name,
  { namespace = 'shop', ports = [{ name: 'http', port: 80, targetPort: 8080 }], ...metadata } = {},
) {
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name, namespace, ...metadata },
    spec: { selector: { app: name }, ports },
  };
}

export const codes = (report) => report.findings.map(({ code }) => code);
export const blockers = (report) =>
  report.findings.filter(({ severity }) => severity === 'blocker').map(({ code }) => code);
export const ofKind = (objects, kind) => objects.filter((object) => object.kind === kind);
