import { describe, expect, test } from 'vitest';
import { keyPair } from '../report/key-pair.ts';
import { edge, httpRoute, ingress, nginx, object } from '../support/ingresses.ts';
import { service } from '../support/manifests.ts';
import { route, tls } from '../support/routes.ts';
import {
  certificate,
  clusterIssuer,
  deployment,
  everyAnnotation,
  fromAcme,
  move,
  onNginx,
  onRouter,
  secured,
} from './support.ts';

const acme = { name: 'acme', kind: 'ClusterIssuer', group: 'cert-manager.io' };
/** A plain Ingress cannot redirect. */
const onBothSchemes = nginx({ 'ssl-redirect': 'false' });
const specs = (moved) => moved.of('Certificate').map(({ spec }) => spec);
const servedSecrets = (moved) =>
  moved
    .of('Gateway')
    .flatMap(({ spec }) => spec.listeners.flatMap((one) => one.tls?.certificateRefs.map(({ name }) => name) ?? []));

describe('a Secret that an annotation kept issued', () => {
  test.each(['gke', 'azure', 'gateway', 'envoy-gateway', 'openshift'])(
    'gets a Certificate on %s, and nothing keeps the annotation',
    (to) => {
      const moved = move([secured('web', fromAcme, { labels: { team: 'shop' } }), service('web')], to, {
        gateway: { namespace: 'shop' },
      });
      expect(moved.of('Certificate')).toEqual([
        object(
          'cert-manager.io/v1',
          'Certificate',
          'web-tls',
          { secretName: 'web-tls', issuerRef: acme, dnsNames: ['web.example.com'] },
          { labels: { team: 'shop' } },
        ),
      ]);
      expect(moved.yaml).not.toContain('cluster-issuer');
      expect(moved.found('certificate-still-owned')).toMatchObject([{ locations: [] }]);
    },
  );

  test('keeps its annotation on an Ingress, where cert-manager goes on reading it', () => {
    const moved = move([secured('web', { ...fromAcme, ...onBothSchemes }), service('web')], 'ingress');
    expect([specs(moved), moved.of('Ingress')[0].metadata.annotations]).toMatchObject([[], fromAcme]);
  });

  test("is found on a Gateway, for its listeners' hosts, and stays the Gateway's where that stays one", () => {
    const listeners = [
      {
        name: 'https',
        port: 443,
        protocol: 'HTTPS',
        hostname: 'web.example.com',
        tls: { certificateRefs: [{ name: 'web-tls' }] },
      },
    ];
    const input = [edge('istio', { listeners }, { annotations: fromAcme }), httpRoute('web'), service('web')];
    expect(specs(move(input, 'openshift'))).toEqual([
      { secretName: 'web-tls', issuerRef: acme, dnsNames: ['web.example.com'] },
    ]);
    const kept = move(input, 'envoy-gateway');
    expect([specs(kept), kept.of('Gateway')[0].metadata.annotations]).toEqual([[], fromAcme]);
  });

  test('has every annotation carried', () => {
    expect(specs(move([secured('web', everyAnnotation)], 'gateway'))).toEqual([
      {
        secretName: 'web-tls',
        issuerRef: { name: 'vault', kind: 'VaultIssuer', group: 'pki.example.com' },
        commonName: 'web.example.com',
        dnsNames: ['web.example.com', 'shop.example.com'],
        ipAddresses: ['192.0.2.7', '2001:db8::7'],
        uris: ['spiffe://example.com/web'],
        emailAddresses: ['ops@example.com'],
        subject: {
          organizations: ['Shop, Inc.', 'Other'],
          organizationalUnits: ['Web'],
          countries: ['NL'],
          provinces: ['Utrecht'],
          localities: ['Zeist'],
          postalCodes: ['3701'],
          streetAddresses: ['Laan 1'],
          serialNumber: '0042',
        },
        duration: '2160h',
        renewBeforePercentage: 25,
        usages: ['digital signature', 'server auth'],
        revisionHistoryLimit: 3,
        privateKey: { algorithm: 'ECDSA', encoding: 'PKCS8', size: 256, rotationPolicy: 'Always' },
        secretTemplate: { labels: { team: 'shop' } },
      },
    ]);
  });

  test("has the solver's annotations under the names that a Certificate takes", () => {
    const annotations = { ...fromAcme, 'acme.cert-manager.io/http01-edit-in-place': 'true' };
    expect(move([secured('web', annotations)], 'gateway').of('Certificate')[0].metadata.annotations).toEqual({
      'acme.cert-manager.io/http01-override-ingress-name': 'web',
      'cert-manager.io/issue-temporary-certificate': 'true',
    });
  });

  test('is found on an Ingress whose host another Ingress serves first, and is written once', () => {
    const shared = { host: 'web.example.com', hosts: ['web.example.com'], secretName: 'web-tls' };
    const input = [
      secured('a', undefined, shared),
      secured('b', fromAcme, { ...shared, paths: ['/b'] }),
      secured('c', { ...fromAcme, 'cert-manager.io/duration': '48h' }, { secretName: 'web-tls' }),
    ];
    const moved = move(input, 'gateway');
    expect(specs(moved)).toEqual([
      { secretName: 'web-tls', issuerRef: acme, dnsNames: ['web.example.com', 'c.example.com'] },
    ]);
    expect(moved.places('issuers-disagree')).toEqual(['Ingress/c']);
  });

  test('follows a renamed host', () => {
    const input = [secured('web', { ...fromAcme, 'cert-manager.io/common-name': 'web.example.com' })];
    expect(specs(move(input, 'gateway', { hosts: { '*.example.com': '*.example.org' } }))).toMatchObject([
      { commonName: 'web.example.org', dnsNames: ['web.example.org'] },
    ]);
  });

  test("leaves the input's own Certificate alone, and frees the one that cert-manager made", () => {
    const app = secured('web', fromAcme);
    expect(specs(move([app, certificate('web-tls', ['web.example.com'])], 'gateway'))).toEqual([]);
    const ownerReferences = [{ apiVersion: 'networking.k8s.io/v1', kind: 'Ingress', name: 'web' }];
    const freed = move([app, certificate('web-tls', ['web.example.com'], { ownerReferences })], 'gateway');
    expect(freed.of('Certificate').map(({ metadata }) => metadata)).toEqual([{ name: 'web-tls', namespace: 'shop' }]);
  });

  test("needs an issuer where none is named: from the settings, or from cert-manager's flags", () => {
    const input = ['a', 'b'].map((name) => secured(name, { 'kubernetes.io/tls-acme': 'true' }));
    const moved = move(input, 'gateway');
    expect(moved.found('issuer-needed')).toMatchObject([{ locations: [] }]);
    expect(specs(moved).map(({ issuerRef }) => issuerRef.name)).toEqual(['choose-an-issuer', 'choose-an-issuer']);
    const flagged = deployment('cert-manager', {
      args: ['--default-issuer-name=acme', '--default-issuer-kind=ClusterIssuer'],
    });
    for (const known of [
      move(input, 'gateway', { defaultIssuer: 'ClusterIssuer/acme' }),
      move([...input, flagged], 'gateway'),
    ])
      expect(specs(known).map(({ issuerRef }) => issuerRef)).toEqual([acme, acme]);
  });

  test.each([
    ['duration', '90d'],
    ['usages', 'everything'],
    ['private-key-algorithm', 'rsa'],
    ['secret-template', '{"data":{}}'],
    ['subject-countries', '"NL'],
  ])('is named, and not written, where cert-manager refuses its %s', (key, value) => {
    const moved = move([secured('web', { ...fromAcme, [`cert-manager.io/${key}`]: value })], 'gateway');
    expect([specs(moved), moved.at('certificate-not-written')]).toMatchObject([
      [],
      [{ field: expect.stringContaining(key) }],
    ]);
  });

  test('does not exist for an Ingress with no tls', () => {
    const moved = move([ingress('web', { className: 'nginx', annotations: fromAcme })], 'gateway');
    expect([specs(moved), moved.places('issuer-annotation-idle')]).toEqual([[], ['Ingress/web']]);
  });
});

describe('an HTTP-01 solver', () => {
  const app = [secured('web', { ...fromAcme, ...onBothSchemes }), service('web')];
  const solversOf = (moved) => moved.of('ClusterIssuer').flatMap(({ spec }) => spec.acme.solvers);
  const dns = (selector) => ({ selector, dns01: { webhook: { groupName: 'example.com', solverName: 'dns' } } });

  test('on the old class is named once, at the issuer', () => {
    const moved = move([...app, secured('cart', fromAcme), clusterIssuer(onNginx)], 'envoy-gateway');
    expect(moved.at('solver-on-old-balancer')).toMatchObject([
      {
        kind: 'ClusterIssuer',
        field: 'spec.acme.solvers[0]',
        detail: 'for cart.example.com, web.example.com, on Gateway gateway-system/shared',
      },
    ]);
    expect(solversOf(moved)).toEqual([]);
  });

  test.each([
    [
      'envoy-gateway',
      {},
      { gatewayHTTPRoute: { parentRefs: [{ kind: 'Gateway', name: 'shared', namespace: 'gateway-system' }] } },
    ],
    ['openshift', {}, { ingress: { ingressClassName: 'openshift-default' } }],
    ['ingress', { ingress: { class: 'traefik' } }, { ingress: { ingressClassName: 'traefik' } }],
  ])('moves to %s on request, for the moved hosts alone, and only once', (to, settings, http01) => {
    const moved = move([...app, clusterIssuer(onNginx)], to, { ...settings, moveSolvers: true });
    expect(solversOf(moved)).toEqual([{ selector: { dnsNames: ['web.example.com'] }, http01 }, onNginx]);
    const again = move([...app, ...moved.of('ClusterIssuer')], to, settings);
    expect(again.found('solver-on-old-balancer')).toEqual([]);
  });

  test.each([
    ['a zone beats no selector', [onNginx, dns({ dnsZones: ['example.com'] })], 0],
    [
      'a name beats a zone',
      [dns({ dnsZones: ['example.com'] }), { ...onNginx, selector: { dnsNames: ['web.example.com'] } }],
      1,
    ],
    ['a label must match', [dns({ matchLabels: { solver: 'dns' } }), onNginx], 1],
    ['another zone does not count', [dns({ dnsZones: ['ample.com'] }), onNginx], 1],
  ])('is chosen as cert-manager does: %s', (_, solvers, findings) => {
    expect(move([...app, clusterIssuer(...solvers)], 'gateway').at('solver-on-old-balancer')).toHaveLength(findings);
  });

  test("is checked for the input's own Certificates too", () => {
    const input = [secured('web'), certificate('web-tls', ['web.example.com']), clusterIssuer(onNginx)];
    expect(move(input, 'gke').places('solver-on-old-balancer')).toEqual(['ClusterIssuer/acme']);
  });

  test("goes to the Gateway that serves the host for the Certificate's namespace", () => {
    const other = ingress('tunnel', { className: 'a-nginx', host: 'web.example.com', namespace: 'edge' });
    const moved = move([other, ...app, clusterIssuer(onNginx)], 'envoy-gateway', { moveSolvers: true });
    const [{ name }] = moved.of('HTTPRoute').find(({ metadata }) => metadata.name === 'web').spec.parentRefs;
    expect(moved.of('Gateway')).toHaveLength(2);
    expect(solversOf(moved)[0].http01.gatewayHTTPRoute.parentRefs).toMatchObject([{ name }]);
    expect(moved.at('challenge-unreachable')).toEqual([]);
  });

  test('cannot answer for a host with no listener on port 80', () => {
    const annotations = { 'cert-manager.io/issuer-name': 'acme', 'cert-manager.io/issuer-kind': 'ClusterIssuer' };
    const input = [...onRouter('web', { tls: tls('None') }, { annotations }), clusterIssuer(onNginx)];
    expect(move(input, 'gke').places('challenge-unreachable')).toEqual(['Route/web']);
  });

  test('is asked for where an ACME issuer shows none, and not where the issuer needs none', () => {
    expect(move([...app, clusterIssuer()], 'gke').found('issuer-unseen')).toHaveLength(1);
    const signer = { ...clusterIssuer(), spec: { ca: { secretName: 'root' } } };
    expect(move([...app, signer], 'gke').found('issuer-unseen')).toEqual([]);
  });

  test('is asked for once where the issuer is not in the input', () => {
    expect(move([...app, secured('cart', fromAcme)], 'gke').found('issuer-unseen')).toMatchObject([
      { message: expect.stringContaining('ClusterIssuer acme'), locations: [] },
    ]);
  });
});

describe("a Route's certificate that an operator fills in", () => {
  const settings = { defaultCertificate: 'gateway-system/wildcard' };
  const copied = { 'cert-utils-operator.redhat-cop.io/certs-from-secret': 'www-tls' };

  test('from a Secret is served from that Secret', () => {
    const moved = move(onRouter('web', { tls: tls('Redirect') }, { annotations: copied }), 'gke', settings);
    expect(servedSecrets(moved)).toEqual(['www-tls']);
    expect(moved.yaml).not.toContain('cert-utils');
  });

  test('stays with the operator on OpenShift', () => {
    const input = onRouter('web', { tls: tls('Redirect') }, { annotations: copied });
    const [written] = move(input, 'openshift', { hosts: { 'web.example.com': 'www.example.org' } }).of('Route');
    expect([written.metadata.annotations, written.spec.tls]).toEqual([copied, tls('Redirect')]);
  });

  test("gives the backend's CA", () => {
    const { certificate: pem } = keyPair();
    const secret = { ...object('v1', 'Secret', 'web-ca'), stringData: { 'ca.crt': pem } };
    const annotations = { 'cert-utils-operator.redhat-cop.io/destinationCA-from-secret': 'web-ca' };
    const moved = move(
      [...onRouter('web', { tls: tls('None', 'reencrypt') }, { annotations }), secret],
      'gke',
      settings,
    );
    expect(moved.of('ConfigMap').map(({ data }) => data['ca.crt'].trim())).toEqual([pem.trim()]);
  });

  test.each([
    [{ 'cert-manager.io/issuer-name': 'acme', 'cert-manager.io/issuer-kind': 'ClusterIssuer' }, {}],
    [{ 'kubernetes.io/tls-acme': 'true' }, { defaultIssuer: 'ClusterIssuer/acme' }],
  ])('by %j gets HTTPS and a Certificate, though the Route has no tls', (annotations, issuer) => {
    const moved = move(onRouter('web', {}, { annotations }), 'gke', { ...settings, ...issuer });
    expect(servedSecrets(moved)).toEqual(['web-tls']);
    expect(specs(moved)).toEqual([{ secretName: 'web-tls', issuerRef: acme, dnsNames: ['web.example.com'] }]);
  });

  test('is one for two Routes of a host, and no loss', () => {
    const annotations = { 'kubernetes.io/tls-acme': 'true' };
    const input = ['a', 'b'].flatMap((name) =>
      onRouter(name, { host: 'shop.example.com', path: `/${name}` }, { annotations }),
    );
    const moved = move(input, 'gke', settings);
    expect([specs(moved).length, moved.found('field-not-carried')]).toEqual([1, []]);
  });

  test('is not assumed for an annotation that the settings call harmless', () => {
    const input = onRouter('web', { tls: tls('None') }, { annotations: { 'kubernetes.io/tls-acme': 'true' } });
    const moved = move(input, 'gke', { ...settings, harmlessAnnotations: ['kubernetes.io/tls-acme'] });
    expect([servedSecrets(moved), moved.found('issuer-needed')]).toEqual([['wildcard'], []]);
  });
});

describe("a Service's certificate from the cluster's CA", () => {
  const annotations = { 'service.beta.openshift.io/serving-cert-secret-name': 'web-serving' };
  const input = [route('web', { tls: tls('None', 'reencrypt') }), service('web', { annotations })];

  test('is named with its Secret', () => {
    expect(move(input, 'gke').at('service-certificate-needed')).toMatchObject([
      { kind: 'Service', detail: 'Secret shop/web-serving' },
    ]);
  });

  test('is written for the issuer that the settings name', () => {
    const moved = move(input, 'gke', { serviceIssuer: 'ClusterIssuer/acme' });
    expect(specs(moved)).toEqual([
      { secretName: 'web-serving', issuerRef: acme, dnsNames: ['web.shop.svc', 'web.shop.svc.cluster.local'] },
    ]);
    expect(moved.found('service-certificate-needed')).toEqual([]);
  });

  describe('is checked against the CA of that issuer', () => {
    const settings = { serviceIssuer: 'ClusterIssuer/ca' };
    const fromSecret = { group: '', kind: 'Secret', name: 'web-serving' };
    const { key, certificate: pem } = keyPair();
    const issuer = [
      object('cert-manager.io/v1', 'ClusterIssuer', 'ca', { ca: { secretName: 'root' } }, { namespace: undefined }),
      {
        ...object('v1', 'Secret', 'root', undefined, { namespace: 'cert-manager' }),
        stringData: { 'tls.crt': pem, 'tls.key': key },
      },
    ];

    test.each([
      ['azure', 'BackendTLSPolicy', { default: { verify: { caCertificateRef: fromSecret } } }],
      ['envoy-gateway', 'BackendTLSPolicy', { validation: { caCertificateRefs: [fromSecret] } }],
      ['traefik', 'ServersTransport', { rootCAs: [{ secret: 'web-serving' }], serverName: 'web.shop.svc' }],
    ])('which %s reads from the issued Secret', (to, kind, spec) => {
      for (const moved of [move(input, to, settings), move([...input, ...issuer], to, settings)]) {
        expect(moved.of(kind)).toMatchObject([{ spec }]);
        expect([moved.found('authority-needed'), moved.of('ConfigMap')]).toEqual([[], []]);
        expect(moved.places('authority-replaced')).toEqual(['Route/web']);
      }
    });

    test.each(['gke', 'istio', 'gateway'])('which %s reads from a ConfigMap, written if the input shows it', (to) => {
      const moved = move([...input, ...issuer], to, settings);
      const [{ metadata, data }] = moved.of('ConfigMap');
      expect(data['ca.crt'].trim()).toBe(pem.trim());
      expect(moved.of('BackendTLSPolicy')[0].spec.validation.caCertificateRefs).toMatchObject([
        { name: metadata.name },
      ]);
      expect(moved.found('authority-needed')).toEqual([]);
      expect(moved.yaml).not.toContain('PRIVATE KEY');
      expect(move(input, to, settings).found('authority-needed')[0].remedy).toContain('Add the CA issuer');
    });

    test.each([
      ['the apps keep the old CA', input, { ...settings, sameCluster: true }],
      ['the Service asks for no certificate', [input[0], service('web')], settings],
      ['another issuer fills the Secret', [...input, certificate('web-serving', ['web.shop.svc'])], settings],
      [
        "a Certificate of that issuer lacks the Service's name",
        [...input, certificate('web-serving', ['other.shop.svc'])],
        { serviceIssuer: 'ClusterIssuer/acme' },
      ],
      ['the issuer uses ACME', [...input, clusterIssuer(onNginx)], { serviceIssuer: 'ClusterIssuer/acme' }],
    ])('but not where %s', (_, objects, own) => {
      const moved = move(objects, 'envoy-gateway', own);
      expect([moved.places('authority-needed'), moved.of('Certificate')]).toEqual([['Route/web'], []]);
      expect(moved.found('authority-replaced')).toEqual([]);
    });

    test('and a route that holds a copy of the old CA is named', () => {
      const pinned = route('web', { tls: { ...tls('None', 'reencrypt'), destinationCACertificate: pem } });
      const causes = (...pods) =>
        move([pinned, input[1], ...pods], 'azure', settings)
          .found('authority-needed')
          .map(({ message }) => message);
      const mounting = deployment('web', {}, { volumes: [{ name: 'tls', secret: { secretName: 'web-serving' } }] });
      expect(causes(mounting)).toEqual([expect.stringContaining('still names the CA that it had')]);
      expect(causes(deployment('web'))).toEqual([]);
    });
  });

  test('needs nothing where the apps stay in their cluster', () => {
    expect(move(input, 'envoy-gateway').found('service-certificate-needed')[0].remedy).toContain(
      '--set sameCluster=true',
    );
    expect(move(input, 'envoy-gateway', { sameCluster: true }).found('service-certificate-needed')).toEqual([]);
  });
});

test('a certificate from Key Vault is named at its annotation', () => {
  const key = 'kubernetes.azure.com/tls-cert-keyvault-uri';
  const input = [
    secured('web', { [key]: 'https://shop.vault.azure.net/certificates/web' }, { secretName: 'keyvault-web' }),
  ];
  expect(move(input, 'azure', { sameCluster: true }).at('platform-dependence')).toMatchObject([
    { kind: 'Ingress', detail: key },
  ]);
});

describe('the default certificate', () => {
  const settings = { defaultCertificate: 'gateway-system/wildcard' };
  const apps = [
    ['in', 'in.apps.example.com'],
    ['deep', 'a.b.apps.example.com'],
    ['out', 'www.example.org'],
  ].flatMap(([name, host]) => onRouter(name, { host, tls: tls('Redirect') }));
  const home = { namespace: 'gateway-system' };
  const secret = {
    ...object('v1', 'Secret', 'wildcard', undefined, home),
    stringData: { 'tls.crt': keyPair(undefined, undefined, ['*.apps.example.com']).certificate, 'tls.key': 'sealed' },
  };

  test.each([
    ['Secret', secret],
    ['Certificate', certificate('wildcard', ['*.apps.example.com'], home)],
  ])('is checked against each host, by its %s', (_, shown) => {
    const moved = move([...apps, shown], 'gke', settings);
    expect(moved.places('certificate-misses-host')).toEqual(['Route/deep', 'Route/out']);
    expect(moved.found('certificate-covers-host')[0].message).toContain('names in.apps.example.com.');
  });

  test('is asked for once where the input does not show it', () => {
    expect(move(apps, 'gke', settings).found('certificate-names-unseen')).toMatchObject([{ locations: [] }]);
  });

  test("a renamed host is checked against its own, which the input's Certificate still issues for the old name", () => {
    const input = [secured('web'), certificate('web-tls', ['web.example.com'])];
    const moved = move(input, 'gateway', { hosts: { 'web.example.com': 'web.example.org' } });
    expect(moved.at('certificate-misses-host')).toMatchObject([{ detail: 'web.example.org gets Secret shop/web-tls' }]);
  });
});
