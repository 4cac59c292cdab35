import { service, stream } from './manifests.ts';

export function route(
  name,
  { namespace = 'shop', host = `${name}.example.com`, to = name, annotations, ...spec } = {},
) {
  return {
    apiVersion: 'route.openshift.io/v1',
    kind: 'Route',
    metadata: { name, namespace: namespace ?? undefined, annotations },
    spec: { host, to: { kind: 'Service', name: to }, port: { targetPort: 'http' }, ...spec },
  };
}

const edge = { termination: 'edge', insecureEdgeTerminationPolicy: 'Redirect' };
export const allowList = 'haproxy.router.openshift.io/ip_allowlist';
const bare = ({ metadata: { namespace, ...metadata }, ...object }) => ({ ...object, metadata });

/** A base with dev and prod overlays. The number picks a prefix, the kind of patch, and TLS. */
export function kustomizeApp(name, number) {
  const folder = `apps/${name}`;
  const hasPrefix = number % 3 === 0;
  const overlay = (environment, extra) => `# ${name} in ${environment}
resources:
  - ../../base
namespace: team-${number % 20}-${environment}
${hasPrefix ? `namePrefix: ${environment}-\n` : ''}${extra}`;
  return {
    [`${folder}/base/kustomization.yaml`]: `resources:
  - service.yaml # the app
  - route.yaml
${hasPrefix ? 'configurations:\n  - references.yaml\n' : ''}`,
    ...(hasPrefix && {
      [`${folder}/base/references.yaml`]: `nameReference:
  - kind: Service
    fieldSpecs:
      - {kind: Route, path: spec/to/name}
`,
    }),
    [`${folder}/base/service.yaml`]: stream(bare(service(name))),
    [`${folder}/base/route.yaml`]: `# Reached from outside\n${stream(bare(route(name, number % 2 ? {} : { tls: edge })))}`,
    [`${folder}/overlays/dev/kustomization.yaml`]: overlay(
      'dev',
      `patches:
  - target: {kind: Route, name: ${name}}
    patch: |-
      - op: replace
        path: /spec/host
        value: ${name}.dev.example.com
`,
    ),
    [`${folder}/overlays/prod/kustomization.yaml`]: overlay('prod', 'patches:\n  - path: route.yaml\n'),
    [`${folder}/overlays/prod/route.yaml`]: `apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: ${name}
  annotations:
    ${number % 25 === 0 ? `${allowList}: 10.0.0.0/8` : 'haproxy.router.openshift.io/timeout: 90s'}
spec:
  host: ${name}.prod.example.com
${number % 4 === 0 ? '  path: /api\n' : ''}`,
  };
}

export const parameter = (name) => `\${${name}}`;

export function templateApp(name) {
  const objects = [service(parameter('NAME')), route(parameter('NAME'), { host: parameter('HOST') })].map(bare);
  const parameters = [
    { name: 'NAME', value: name },
    { name: 'HOST', value: `${name}.example.com` },
    { name: 'PASSWORD', required: true },
  ];
  const template = {
    apiVersion: 'template.openshift.io/v1',
    kind: 'Template',
    metadata: { name },
    parameters,
    objects,
  };
  return { [`templates/${name}.yaml`]: stream(template) };
}

export function chartApp(name) {
  return {
    [`charts/${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
    [`charts/${name}/values.yaml`]: `host: ${name}.example.com\n`,
    [`charts/${name}/templates/service.yaml`]: stream(service(name)),
    [`charts/${name}/templates/route.yaml`]: `{{- if .Values.host }}\n${stream(route(name, { host: '{{ .Values.host }}' }))}{{- end }}\n`,
  };
}

function plainApp(name, number) {
  const namespace = `team-${number % 20}`;
  const objects = [service(name, { namespace }), route(name, { namespace, tls: edge })];
  if (number % 3 === 0)
    return { [`plain/${name}.json`]: JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }, null, 2) };
  const text = `# ${name}\n${stream(objects)}`;
  return { [`plain/${name}.yaml`]: number % 3 === 1 ? text : text.replaceAll('\n', '\r\n') };
}

/** The files of an OpenShift GitOps repository: half overlays, then plain files, Templates, a chart and broken files. */
export function repository(apps = 400) {
  const forms = [kustomizeApp, plainApp, kustomizeApp, templateApp, kustomizeApp, plainApp, kustomizeApp, plainApp];
  const files = Array.from({ length: apps - 1 }, (_, n) => forms[n % forms.length](`app-${n}`, n >> 1));
  return Object.assign({}, ...files, chartApp('billing'), {
    'plain/broken-indent.yaml': 'apiVersion: v1\nkind: Service\nmetadata:\n  name: a\n name: b\n',
    'plain/broken-quote.yaml': 'apiVersion: route.openshift.io/v1\nkind: Route\nmetadata:\n  name: "a\n',
  });
}
