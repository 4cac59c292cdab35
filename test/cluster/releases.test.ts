// Reading what Flux, Argo CD and helmfile deploy, with the real Helm and kustomize.
import { execFile, execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { printYaml } from '../../src/source/yaml.ts';
import { cliPath, folderWith } from '../support/cli.ts';
import {
  application,
  applicationSet,
  argoRepository,
  configMap,
  convert,
  fluxKustomization,
  fluxRepository,
  helmfileRepository,
  helmRelease,
  plainIngress,
  repoURL,
  served,
  sourceRanges,
  store,
  under,
  variable,
  webChart,
  wrapper,
} from '../support/deployers.ts';
import { objectsIn, project } from '../support/folders.ts';
import { pullRequest } from '../support/git.ts';
import { service, stream } from '../support/manifests.ts';

/** `forward to NAMESPACE/SERVICE`, or what else happens, from an address outside 10.0.0.0/8. */
function fate(own, host, more = '') {
  const { action, backends } = JSON.parse(
    own.run(`trace . --charts store --format json --url http://${host}/ ${more}`.trim()).stdout,
  );
  return action === 'forward' ? `${backends[0].namespace}/${backends[0].service}` : action;
}

describe('Flux', () => {
  test('each cluster has its own variables, namespace and patched values', () => {
    const own = project(fluxRepository());
    const hosts = ['web.example.com', 'blog.example.com', 'web.staging.example.com', 'blog.staging.example.com'];
    expect(hosts.map((host) => fate(own, host))).toEqual(['shop/web', 'shop/blog', 'deny', 'shop/blog']);
    expect(own.run(`${convert} -e none`).stderr).toContain('It has production, staging.');
  });

  test("one cluster's variables never stand in for another's", () => {
    const files = fluxRepository();
    const [, , kustomization] = files['clusters/staging/apps.yaml'].split('---\n');
    const { at } = project({ ...files, 'clusters/staging/apps.yaml': kustomization }).report(`${convert} --out new`);
    expect(at('input-unreadable')[0].detail).toContain('give --param DOMAIN=VALUE');
  });

  test("two tenants' Kustomizations that differ only in namespace are both followed", () => {
    const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] };
    const tenant = (namespace) => [
      configMap('settings', namespace, { TENANT: namespace }),
      { ...fluxKustomization('web', './apps/web', { postBuild }), metadata: { name: 'web', namespace } },
    ];
    const namespace = variable('TENANT');
    const own = project({
      ...store,
      'tenants.yaml': stream(tenant('a'), tenant('b')),
      'apps/web/all.yaml': stream(
        service('web', { namespace }),
        plainIngress('web', `${namespace}.example.com`, { namespace }),
      ),
    });
    expect(['a', 'b'].map((name) => fate(own, `${name}.example.com`))).toEqual(['a/web', 'b/web']);
  });

  test("a Kustomization's components and patches apply", () => {
    const patch = printYaml([{ op: 'add', path: '/metadata/annotations', value: { [sourceRanges]: '10.0.0.0/8' } }]);
    const own = project({
      ...store,
      'sync.yaml': stream(
        fluxKustomization('a', './apps/a', {
          components: ['../../extra'],
          patches: [{ target: { name: 'a', kind: 'Ingress' }, patch }],
        }),
      ),
      'apps/a/all.yaml': stream(service('a'), service('b'), plainIngress('a', 'a.example.com', { namespace: 'shop' })),
      'extra/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [b.yaml]',
      'extra/b.yaml': stream(plainIngress('b', 'b.example.com', { namespace: 'shop' })),
    });
    expect(['a', 'b'].map((name) => fate(own, `${name}.example.com`))).toEqual(['deny', 'shop/b']);
  });

  test('chartRef, valuesFrom and a post-renderer are followed', () => {
    const patch = printYaml([{ op: 'replace', path: '/spec/rules/0/host', value: 'patched.example.com' }]);
    const own = project({
      ...store,
      'all.yaml': stream(
        {
          apiVersion: 'source.toolkit.fluxcd.io/v1',
          kind: 'OCIRepository',
          metadata: { name: 'c', namespace: 'shop' },
          spec: { url: 'oci://charts.example.com/web', ref: { tag: '1.0.0' } },
        },
        configMap('values', 'shop', { 'values.yaml': printYaml(served('web.example.com')) }),
        helmRelease('web', {
          chart: undefined,
          chartRef: { kind: 'OCIRepository', name: 'c' },
          valuesFrom: [{ kind: 'ConfigMap', name: 'values' }],
          postRenderers: [{ kustomize: { patches: [{ target: { kind: 'Ingress' }, patch }] } }],
        }),
      ),
    });
    expect([own.run(convert).status, fate(own, 'patched.example.com')]).toEqual([0, 'shop/web']);
  });

  test('an encrypted variable is asked for, and then used', () => {
    const secret = {
      ...configMap('hidden', 'flux-system'),
      kind: 'Secret',
      stringData: { DOMAIN: 'ENC[AES256_GCM,data:x]' },
    };
    const own = project({
      ...store,
      'sync.yaml': stream(
        secret,
        fluxKustomization('a', './apps/a', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'hidden' }] } }),
      ),
      'apps/a/web.yaml': stream(helmRelease('web', { values: served(`web.${variable('DOMAIN')}`) })),
    });
    expect(own.run(convert).stderr).toContain('give --param DOMAIN=VALUE');
    expect(fate(own, 'web.example.org', '--param DOMAIN=example.org')).toBe('shop/web');
  });

  test('a host in a Secret is never printed, and secret values that are absent close the route', () => {
    const secret = {
      ...configMap('hidden', 'shop'),
      kind: 'Secret',
      stringData: { 'values.yaml': printYaml(served('private.example.com')) },
    };
    const from = (name) => ({ valuesFrom: [{ kind: 'Secret', name }] });
    const own = project({
      ...store,
      'all.yaml': stream(
        secret,
        helmRelease('a', from('hidden')),
        helmRelease('b', { ...from('absent'), values: served('b.example.com') }),
      ),
    });
    const { stdout, stderr, at } = own.report(convert);
    expect(stdout + stderr).not.toContain('private.example.com');
    expect(at('input-unreadable')).toMatchObject([
      { detail: expect.stringContaining('Ingress a has a value that is encrypted') },
    ]);
    expect(at('values-unread')).toMatchObject([{ name: 'b', detail: 'Secret absent' }]);
    own.write('all.yaml', stream(helmRelease('b', { ...from('absent'), values: served('b.example.com') })));
    const backends = (more) =>
      objectsIn(own.run(`${convert}${more}`).stdout).flatMap(
        ({ spec }) => spec?.rules?.flatMap((rule) => rule.backendRefs ?? []) ?? [],
      );
    own.write(
      'waived.txt',
      printYaml({ waivers: [{ code: 'values-unread', objects: ['*'], reason: 'Only passwords' }] }),
    );
    expect([backends(''), backends(' --config waived.txt')]).toMatchObject([[], [{ name: 'b' }]]);
    expect(own.run(`${convert.replace('convert', 'init')} --print`).stdout.match(/- code: .*/g)).toEqual([
      '- code: values-unread',
    ]);
  });
});

describe('Argo CD', () => {
  test('an app of apps leads to a wrapper, a published chart and a folder', () => {
    const own = project(argoRepository());
    expect(['shop', 'wiki', 'blog'].map((name) => fate(own, `${name}.example.com`))).toEqual([
      'shop/shop',
      'wiki/wiki',
      'blog/blog',
    ]);
    expect(own.run(convert).status).toBe(0);
  });

  test('values come from another source, and parameters win', () => {
    const helm = {
      valueFiles: ['$ours/values/web.yaml'],
      parameters: [{ name: 'ingress.host', value: 'won.example.com' }],
    };
    const sources = [
      { repoURL: 'https://charts.example.com', chart: 'web', targetRevision: '1.0.0', helm },
      { repoURL, ref: 'ours' },
    ];
    const own = project({
      ...store,
      'app.yaml': stream(application('web', sources)),
      'values/web.yaml': printYaml(served('lost.example.com')),
    });
    expect([own.run(convert).status, fate(own, 'won.example.com')]).toEqual([0, 'web/web']);
  });

  test.each([
    ['plain', '{{path.basename}}', '{{path}}', '{{cluster}}', {}],
    ['Go', '{{ .path.basename | lower }}', '{{ .path.path }}', '{{ .cluster }}', { goTemplate: true }],
  ])('a set with %s templates deploys each folder to each cluster', (_, name, path, cluster, spec) => {
    const generators = [
      { list: { elements: [{ cluster: 'east' }, { cluster: 'west' }] } },
      { git: { repoURL, directories: [{ path: 'apps/*' }] } },
    ];
    const helm = { parameters: [{ name: 'web.ingress.host', value: `${name}.${cluster}.example.com` }] };
    const template = application(name, { path, helm }, { server: undefined, name: cluster });
    const own = project({
      ...store,
      'set.yaml': stream(applicationSet([{ matrix: { generators } }], template, spec)),
      ...under('apps/a', wrapper('a', served('none'))),
      ...under('apps/b', wrapper('b', served('none'))),
    });
    expect([fate(own, 'a.east.example.com', '-e east'), fate(own, 'b.west.example.com', '-e west')]).toEqual([
      'a/a',
      'b/b',
    ]);
    expect(fate(own, 'a.east.example.com', '-e west')).toBe('no-route');
  });

  test('a set that needs a running Argo CD is named', () => {
    const own = project({
      ...argoRepository(),
      'set.yaml': stream(applicationSet([{ clusters: {} }], application('x', { path: 'apps/x' }))),
    });
    expect(own.report(convert).at('release-unrendered')).toMatchObject([
      { detail: expect.stringContaining('clusters generator') },
    ]);
  });
});

describe('which cluster it is', () => {
  const app = (name, folder = name) => ({
    [`apps/${folder}/all.yaml`]: stream(
      service(name),
      plainIngress(name, `${name}.example.com`, { namespace: 'shop' }),
    ),
  });
  const environmentsOf = (files) =>
    /It has (.*)\./.exec(project({ ...store, ...files }).run(`${convert} -e none`).stderr)[1];
  const to = (name, destination) => application(name, { path: `apps/${name}` }, destination);
  const both = { ...app('a'), ...app('b') };

  test('Applications of one folder for the same cluster are one environment', () => {
    const overlay = (name) => ({
      ...app(name, `overlays/${name}`),
      [`apps/overlays/${name}/kustomization.yaml`]: 'resources: [all.yaml]',
      [`argocd/${name}.yaml`]: stream(application(name, { path: `apps/overlays/${name}` })),
    });
    expect(environmentsOf({ ...overlay('dev'), ...overlay('prod') })).toBe('default');
  });

  test("a cluster's Secret joins its name and its address, and a path sets addresses apart", () => {
    const metadata = { name: 'c', labels: { 'argocd.argoproj.io/secret-type': 'cluster' } };
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata,
      stringData: { name: 'east', server: 'https://192.0.2.1' },
    };
    expect(
      environmentsOf({
        ...both,
        'all.yaml': stream(secret, to('a', { name: 'east' }), to('b', { server: 'https://192.0.2.1' })),
      }),
    ).toBe('default, east');
    const proxied = (name) => to(name, { server: `https://proxy.example.com/k8s/clusters/c-${name}` });
    expect(environmentsOf({ ...both, 'all.yaml': stream(proxied('a'), proxied('b')) })).toBe('c-a, c-b, default');
  });

  test('each bootstrap of Flux is a cluster', () => {
    const region = (name, own) => ({
      [`clusters/prod/${name}/sync.yaml`]: stream(
        fluxKustomization('flux-system', `./clusters/prod/${name}`),
        fluxKustomization(own, `./apps/${own}`),
      ),
    });
    expect(environmentsOf({ ...both, ...region('eu', 'a'), ...region('us', 'b') })).toBe('prod-eu, prod-us');
  });

  test.each([
    [
      'an unrendered release',
      stream(
        helmRelease('ingress-nginx', {
          chart: { spec: { chart: 'ingress-nginx' } },
          values: { controller: { service: { loadBalancerSourceRanges: ['10.9.0.0/16'] } } },
        }),
      ),
      /10\.9\.0\.0\/16/,
    ],
    [
      'loose values',
      printYaml({ controller: { service: { loadBalancerSourceRanges: ['10.9.0.0/16'] } } }),
      /unread-input-closed/,
    ],
  ])("a controller's guard in %s outside the environments holds in each", (_, text, sign) => {
    const own = project({
      ...store,
      ...app('a', 'overlays/prod'),
      'apps/overlays/prod/kustomization.yaml': 'resources: [all.yaml]',
      'infra/ingress-nginx/values.yaml': text,
    });
    const { stdout, stderr } = own.run(`${convert} -e prod`);
    expect(stdout + stderr).toMatch(sign);
  });

  test('another repository with the same path is not this one, and a pinned revision is named', () => {
    const other = application('billing', { repoURL: 'https://git.example.com/billing.git', path: 'apps/a' });
    const { at } = project({
      ...store,
      ...both,
      'all.yaml': stream(other, to('a'), application('b', { path: 'apps/b', targetRevision: 'v1.0' })),
    }).report(convert);
    expect([at('release-unrendered'), at('revision-pinned')]).toMatchObject([
      [{ name: 'billing' }],
      [{ name: 'b', detail: 'v1.0' }],
    ]);
  });
});

describe('other forms', () => {
  test('a helmfile gives values to those that it includes, and its files may be a pattern', () => {
    const own = project({
      ...store,
      'helmfile.yaml': printYaml({ helmfiles: [{ path: 'apps/*.yaml', values: [{ office: '10.0.0.0/8' }] }] }),
      'apps/web.yaml': printYaml({
        releases: [{ name: 'web', namespace: 'shop', chart: 'ours/web', values: ['web/*'] }],
      }),
      'apps/web/a.yaml': printYaml(served('web.example.com')),
      'apps/web/b.yaml.gotmpl': `ingress: {annotations: {${sourceRanges}: "{{ .Values.office }}"}}`,
    });
    expect(fate(own, 'web.example.com')).toBe('deny');
  });

  test('values that depend on the shell leave their release unrendered', () => {
    const own = project({
      ...helmfileRepository(),
      'helmfile.yaml.gotmpl': printYaml({
        releases: [{ name: 'web', chart: 'ours/web', values: ['values/prod.yaml', 'b.gotmpl'] }],
      }),
      'b.gotmpl': '{{ if env "OFFICE" }}a: b{{ end }}',
    });
    expect(own.run(convert)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('b.gotmpl depends on what is outside'),
    });
  });

  test('a helmfile has a release in each of its environments', () => {
    const own = project(helmfileRepository());
    expect([fate(own, 'web.dev.example.com', '-e dev'), fate(own, 'web.example.com', '-e prod')]).toEqual([
      'shop/web',
      'shop/web',
    ]);
  });

  test('a chart that requires a password from an absent file of secrets is still read', () => {
    const secret =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {p: {{ required "needed" .Values.password }}}';
    const own = project({
      ...under('store/web', webChart('1.0.0', { 'templates/secret.yaml': secret })),
      'helmfile.yaml': printYaml({
        releases: [
          {
            name: 'web',
            namespace: 'shop',
            chart: 'ours/web',
            values: [served('web.example.com')],
            secrets: ['absent.yaml'],
          },
        ],
      }),
    });
    expect(fate(own, 'web.example.com')).toBe('shop/web');
  });

  test("kustomize's helmCharts are rendered, and then patched", () => {
    const patch = printYaml([{ op: 'replace', path: '/spec/rules/0/host', value: 'patched.example.com' }]);
    const helmCharts = [{ name: 'web', version: '1.0.0', releaseName: 'web', valuesInline: served('web.example.com') }];
    const own = project({
      ...store,
      'app/kustomization.yaml': printYaml({
        namespace: 'shop',
        helmCharts,
        patches: [{ target: { kind: 'Ingress' }, patch }],
      }),
    });
    expect(fate(own, 'patched.example.com')).toBe('shop/web');
  });

  test('an overlay with KSOPS builds without its secrets', () => {
    const own = project({
      ...store,
      'app/kustomization.yaml': 'resources: [all.yaml]\ngenerators: [decrypt.yaml]',
      'app/all.yaml': stream(service('a'), plainIngress('a', 'a.example.com', { namespace: 'shop' })),
      'app/decrypt.yaml': 'apiVersion: viaduct.ai/v1\nkind: ksops\nmetadata: {name: d}\nfiles: [key.enc.yaml]',
      'app/key.enc.yaml': stream({
        ...configMap('key', 'shop', { a: 'ENC[AES256_GCM,data:x]' }),
        kind: 'Secret',
        sops: { mac: 'ENC[x]' },
      }),
    });
    expect([own.run(convert).status, fate(own, 'a.example.com')]).toEqual([0, 'shop/a']);
  });

  test('values-ENV.yaml and the charts setting each give an environment', () => {
    const own = project({
      ...store,
      ...under('deploy/shop', wrapper('shop', {})),
      'deploy/values-dev.yaml': printYaml({ web: served('dev.example.com') }),
      'live.yaml': printYaml({ web: served('live.example.com') }),
      'routeshift.yaml': printYaml({
        environments: {
          dev: { namespace: 'trial' },
          live: { charts: { 'deploy/shop': { values: ['live.yaml'], release: 'front', namespace: 'shop' } } },
        },
      }),
    });
    expect([fate(own, 'dev.example.com', '-e dev'), fate(own, 'live.example.com', '-e live')]).toEqual([
      'trial/shop',
      'shop/front',
    ]);
  });
});

describe('a release that cannot be rendered', () => {
  const absent = {
    chart: { spec: { chart: 'other', version: '2.0.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } } },
  };
  const repository = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'HelmRepository',
    metadata: { name: 'charts', namespace: 'shop' },
    spec: { url: 'https://user:token@charts.example.com' },
  };
  const good = helmRelease('web', { values: served('web.example.com') });

  test('has its command, blocks only if it has a route, and stops no other', () => {
    const own = project({
      ...store,
      'all.yaml': stream(
        repository,
        good,
        helmRelease('a', absent),
        helmRelease('b', { ...absent, values: served('b.example.com') }),
      ),
    });
    const { at, stdout } = own.report(convert);
    const detail =
      'the chart other 2.0.0 is missing; run helm pull other --repo=https://charts.example.com --version=2.0.0 --destination=DIR, and give --charts DIR';
    expect([at('release-unrendered'), at('release-unread')]).toMatchObject([
      [{ name: 'a', detail }],
      [{ name: 'b', detail }],
    ]);
    expect(stdout).toContain('web.example.com');
  });

  test("leaves a wrapper's own templates to be read", () => {
    const own = project({
      ...store,
      'app.yaml': stream(application('a', { path: 'apps/a' })),
      ...under('apps/a', wrapper('a', {}, 'other')),
      'apps/a/templates/all.yaml': stream(service('a', { namespace: 'a' }), plainIngress('a', 'a.example.com')),
    });
    expect([own.run(convert).status, fate(own, 'a.example.com')]).toEqual([0, 'a/a']);
  });

  test.each([
    ['{{ fail "no licence key" }}', /templates\/x\.yaml.*no licence key/],
    ['{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}', /stopped after 1 s; renderSeconds/],
  ])('keeps its cause: %s', (text, cause) => {
    const own = project({
      ...under('store/web', webChart('1.0.0', { 'templates/x.yaml': text })),
      'all.yaml': stream(good),
    });
    expect(own.run(`${convert} --set renderSeconds=1`).stderr).toMatch(cause);
  });

  test('another version of its chart is a blocker', () => {
    const own = project({
      ...store,
      'all.yaml': stream(
        helmRelease('web', { chart: { spec: { chart: 'web', version: '1.4.0' } }, values: served('web.example.com') }),
      ),
    });
    expect(own.report(convert).at('chart-version-differs')).toMatchObject([{ detail: 'web 1.0.0 in place of 1.4.0' }]);
  });

  test.each([
    [{}, []],
    [{ cache: { enabled: true } }, ['cache 1.0.0 in place of 1.4.0']],
  ])('another version of a dependency counts only while that is switched on: %j', (values, details) => {
    const chart = webChart();
    const dependencies = [{ name: 'cache', version: '1.4.0', condition: 'cache.enabled' }];
    const own = project({
      ...under('store/web', {
        ...chart,
        'Chart.yaml': chart['Chart.yaml'] + printYaml({ dependencies }),
        'values.yaml': `${chart['values.yaml']}cache: {enabled: false}\n`,
      }),
      'store/cache/Chart.yaml': 'apiVersion: v2\nname: cache\nversion: 1.0.0\n',
      'shop.yaml': stream(application('shop', { path: 'apps/shop' })),
      ...under('apps/shop', wrapper('shop', { ...served('shop.example.com'), ...values })),
    });
    const { at, stdout } = own.report(convert);
    expect(stdout).toContain('kind: HTTPRoute');
    expect(at('chart-version-differs').map(({ detail }) => detail)).toEqual(details);
  });
});

test('a finding is at the line of values that made it', () => {
  const values = served('shop.example.com', { 'nginx.ingress.kubernetes.io/server-snippet': 'lua_code_cache off;' });
  const files = { ...argoRepository(), ...under('apps/shop', wrapper('shop', values)) };
  const line = files['apps/shop/values.yaml'].split('\n').findIndex((text) => text.includes('server-snippet')) + 1;
  expect(project(files).report(convert).at('guard-closed')).toMatchObject([{ file: 'apps/shop/values.yaml', line }]);
});

test('diff sees a change of values as a change of traffic', () => {
  const { '.git/HEAD': _, ...files } = fluxRepository();
  const change = {
    'apps/staging/web.yaml': stream({ ...helmRelease('web', {}, null), spec: { values: { replicas: 2 } } }),
  };
  const { changes } = pullRequest(files, change).review('clusters', '--charts', 'store');
  expect(JSON.stringify(changes)).toMatch(/web\.staging\.example\.com/);
  expect(JSON.stringify(changes)).not.toMatch(/web\.example\.com/);
});

test('a chart is pulled only with --allow-remote, and never for a pull request', async () => {
  const published = folderWith(under('web', webChart()));
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.end(readFileSync(join(published, url)));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  try {
    const address = `http://127.0.0.1:${server.address().port}`;
    for (const words of [
      ['package', 'web'],
      ['repo', 'index', '.', '--url', address],
    ])
      execFileSync('helm', words, { cwd: published });
    const app = (host) => ({
      'app.yaml': stream(
        application('web', {
          repoURL: address,
          chart: 'web',
          targetRevision: '1.0.0',
          helm: { valuesObject: served(host) },
        }),
      ),
    });
    const { folder } = pullRequest(app('old.example.com'), app('web.example.com'));
    const env = { ...process.env, HOME: folderWith(), NO_PROXY: '127.0.0.1' };
    const run = (line) =>
      promisify(execFile)('node', [cliPath, ...line.split(' ')], { cwd: folder, env }).catch((failure) => failure);
    for (const line of ['convert . --to gateway', 'diff --base main', 'diff --base main --allow-remote'])
      await run(line);
    expect(asked).toEqual([]);
    const routes = objectsIn((await run('convert . --to gateway --allow-remote')).stdout).filter(
      ({ kind }) => kind === 'HTTPRoute',
    );
    expect(routes[0].spec.hostnames).toEqual(['web.example.com']);
  } finally {
    server.close();
  }
});
