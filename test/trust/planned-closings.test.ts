// Inputs on which the plan must close or keep a rule by itself. Otherwise the check of the output withholds the whole host.
import { describe, expect, test } from 'vitest';
import { convert, trace } from '../../src/index.ts';
import { ingress, object } from '../support/ingresses.ts';
import { allCodes, ofKind, service, stream } from '../support/manifests.ts';
import { outcomesAfter } from '../support/outcomes.ts';

const services = ['one', 'two'].map((name) => service(name));
const regional = { gke: { class: 'gke-l7-regional-external-managed' } };

function converted(manifests, to, settings = {}) {
  const [input, options] = [stream(manifests, services), { to, settings: { exposure: 'public', ...settings } }];
  const { objects, report } = convert(input, options);
  const codes = allCodes(report);
  expect(codes.filter((code) => /host-withheld|unexplained-difference/.test(code))).toEqual([]);
  /** The Service that each URL reaches, or else `redirect` or `refused`. */
  const ask = (...urls) =>
    outcomesAfter(
      input,
      objects,
      urls.map((url) => ({ url })),
      options,
    ).map(({ action, backends }) =>
      action === 'forward' ? backends[0].service : action === 'redirect' ? action : 'refused',
    );
  return { objects, codes, ask };
}

describe('from Traefik', () => {
  const own = (kind, name, spec) => object('traefik.io/v1alpha1', kind, name, spec);
  const middlewares = [
    own('Middleware', 'office', { ipAllowList: { sourceRange: ['10.0.0.0/8'] } }),
    own('Middleware', 'upgrade', { redirectScheme: { scheme: 'https' } }),
    own('Middleware', 'move', { replacePath: { path: '/new' } }),
  ];
  const route = (match, name, ...names) => ({
    match,
    services: [{ name, port: 80 }],
    middlewares: names.map((one) => ({ name: one })),
  });
  const routers = (...routes) => [own('IngressRoute', 'web', { entryPoints: ['web'], routes }), ...middlewares];
  const on = (path) => `Host(\`a.example.com\`) && ${path}`;

  test.each(['PathPrefix(`/admin`)', 'PathRegexp(`^/admin[a-z]+$`)', 'Path(`/adminx`) && Method(`GET`)'])(
    'an exact / that becomes a prefix does not take what a guarded %s cannot match',
    (path) => {
      const other = route('Host(`b.example.com`)', 'one');
      const source = routers(route(on('Path(`/`)'), 'one'), route(on(path), 'two', 'office'), other);
      const { ask, codes } = converted(source, 'openshift');
      expect(ask('http://a.example.com/adminx', 'http://b.example.com/')).toEqual(['refused', 'one']);
      expect(codes).toContain('fall-through-closed');
    },
  );

  test('what a redirect to another path on HTTPS misses is not served in clear', () => {
    const source = routers(route(on('PathPrefix(`/old`)'), 'two', 'move', 'upgrade'), route('PathPrefix(`/`)', 'one'));
    expect(converted(source, 'gke').ask('http://a.example.com/older', 'http://b.example.com/')).toEqual([
      'refused',
      'one',
    ]);
  });

  test("on NCP, a wildcard's path that goes before a guarded host is repeated on that host", () => {
    const wide = route('HostRegexp(`^.+\\.example\\.com$`) && PathRegexp(`\\.js$`)', 'one');
    const { ask } = converted(routers(wide, route(on('PathPrefix(`/c`)'), 'two', 'office')), 'ncp');
    expect(ask('http://a.example.com/c.js', 'http://a.example.com/cx.js')).toEqual(['one', 'one']);
  });

  test('on NCP, a guarded regex outranks one that is longer only as NCP spells it', () => {
    const guarded = { ...route(on('PathPrefix(`/ab`)'), 'two', 'office'), priority: 100 };
    const { ask, codes } = converted(routers(guarded, route(on('PathRegexp(`(?i)^/a`)'), 'one')), 'ncp');
    expect(ask('http://a.example.com/ax')).toEqual(['one']);
    expect(codes).not.toContain('order-lost');
  });

  test('a prefix that is stripped within a segment and replaced keeps the slash between them', () => {
    const edits = [
      own('Middleware', 'strip', { stripPrefix: { prefixes: ['/a'] } }),
      own('Middleware', 'add', { addPrefix: { prefix: '/p' } }),
    ];
    const { objects } = converted([...routers(route(on('PathPrefix(`/ab`)'), 'one', 'strip', 'add')), ...edits], 'ncp');
    expect(ofKind(objects, 'Ingress')[0].metadata.annotations['ingress.kubernetes.io/rewrite-target']).toBe('/p/b$1');
  });

  test("a wildcard's rule that outranks a guarded one is closed on that host alone", () => {
    const edit = own('Middleware', 'edit', { replacePathRegex: { regex: '^/a/(.*)', replacement: '/z/$1' } });
    const guarded = { ...route(on('PathPrefix(`/a/b`)'), 'two', 'office', 'edit'), priority: 100 };
    const wide = route('HostRegexp(`^.+\\.example\\.com$`) && PathPrefix(`/a/b/c`)', 'one');
    const { ask, codes } = converted([...routers(guarded, wide), edit], 'ncp');
    expect(ask('http://a.example.com/a/b/cx', 'http://b.example.com/a/b/cx')).toEqual(['refused', 'one']);
    expect(codes).toContain('order-lost');
  });

  test('what two plain HTTP rules both miss does not fall to a backend of HTTPS alone', () => {
    const queried = (path, priority) => ({ ...route(on(`${path} && Query(\`q\`, \`1\`)`), 'two'), priority });
    const rest = { ...route(on('PathPrefix(`/`)'), 'one'), priority: 1 };
    const routes = [route(on('Path(`/a/b`) && Query(`q`, `1`)'), 'one')];
    const source = [
      ...routers(queried('PathPrefix(`/a/`)', 30), queried('PathPrefix(`/`)', 20), rest),
      own('IngressRoute', 'secure', { entryPoints: ['websecure'], tls: { secretName: 'site' }, routes }),
    ];
    const urls = ['http://a.example.com/a/b?q=1', 'http://a.example.com/c'];
    expect(converted(source, 'ncp').ask(...urls)).toEqual(['refused', 'one']);
  });

  test('a refusal does not fall to an open rule through a redirect that is left out too', () => {
    const away = own('Middleware', 'away', { redirectScheme: { scheme: 'http', port: '8080' } });
    const tested = (path, priority, name) => ({
      ...route(on(`${path} && Header(\`x-a\`, \`1\`)`), 'two', name),
      priority,
    });
    const rest = { ...route(on('PathPrefix(`/`)'), 'one'), priority: 1 };
    const source = [
      ...routers(tested('PathPrefix(`/a/`)', 30, 'office'), tested('PathPrefix(`/`)', 20, 'away'), rest),
      away,
    ];
    expect(converted(source, 'ncp').ask('http://a.example.com/a/b', 'http://a.example.com/c')).toEqual([
      'refused',
      'one',
    ]);
  });

  test("a guarded rule for any host is not reached through a named host's dot segments", () => {
    const source = routers(route(on('PathPrefix(`/open/`)'), 'one'), route('Path(`/admin`)', 'one', 'office'));
    expect(converted(source, 'openshift').codes).toContain('path-bypass-closed');
  });
});

describe('from Istio', () => {
  const own = (kind, name, spec, namespace = 'shop') =>
    object('networking.istio.io/v1', kind, name, spec, { namespace });
  const selector = { istio: 'ingressgateway' };
  const http = { port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts: ['*'] };
  const gateway = (server = http) => own('Gateway', 'edge', { selector, servers: [server] }, 'istio-system');
  const virtual = (name, host, ...routes) =>
    own('VirtualService', name, { hosts: [host], gateways: ['istio-system/edge'], http: routes });
  const to = (host, match) => ({ match: match && [match], route: [{ destination: { host, port: { number: 80 } } }] });
  const denied = (path, from) =>
    object(
      'security.istio.io/v1',
      'AuthorizationPolicy',
      'deny',
      {
        selector: { matchLabels: selector },
        action: 'DENY',
        rules: [{ from, to: [{ operation: { paths: [path] } }] }],
      },
      { namespace: 'istio-system' },
    );

  test('an exact path that becomes a prefix does not take another spelling of a guarded one', () => {
    const web = virtual(
      'web',
      'a.example.com',
      to('one', { uri: { exact: '/' } }),
      to('one', { uri: { prefix: '/c/' } }),
    );
    const policy = denied('/c*', [{ source: { notIpBlocks: ['10.0.0.0/8'] } }]);
    const { ask, codes } = converted([gateway(), web, policy], 'openshift');
    expect(ask('http://a.example.com/%63/')).toEqual(['refused']);
    expect(codes).toContain('path-bypass-closed');
  });

  test('a widened rule for any host is not closed for what one host refuses anyway', () => {
    const wide = virtual('wide', '*', to('one', { uri: { prefix: '/a/' } }));
    const refusal = { match: [{ uri: { prefix: '/a' }, method: { exact: 'POST' } }], directResponse: { status: 403 } };
    const { ask } = converted([gateway(), wide, virtual('named', 'a.example.com', refusal)], 'gke');
    expect(ask('http://b.example.com/a/x', 'http://a.example.com/a')).toEqual(['one', 'refused']);
  });

  test('a refusal outranks a rule that ignores case', () => {
    const routes = [
      to('one', { uri: { prefix: '/admin' }, ignoreUriCase: true }),
      to('two', { uri: { exact: '/up' } }),
    ];
    const { ask, codes } = converted([gateway(), virtual('web', 'a.example.com', ...routes), denied('/admin*')], 'ncp');
    expect(ask('http://a.example.com/adminx', 'http://a.example.com/up')).toEqual(['refused', 'two']);
    expect(codes).not.toContain('order-lost');
  });

  test('what a guarded redirect misses does not get an open one', () => {
    const moved = virtual('web', 'a.example.com', { redirect: { authority: 'new.example.org' } });
    const policy = denied('/admin*', [{ source: { notIpBlocks: ['10.0.0.0/8'] } }]);
    expect(converted([gateway(), moved, policy], 'gke').ask('http://a.example.com/adminx')).toEqual(['refused']);
  });

  test('nor does what it misses once its test of the method is gone', () => {
    const moved = virtual('web', 'a.example.com', { redirect: { authority: 'new.example.org' } });
    const policy = denied('/admin*', [{ source: { notIpBlocks: ['10.0.0.0/8'] } }]);
    policy.spec.rules[0].to[0].operation.methods = ['POST'];
    expect(converted([gateway(), moved, policy], 'gke').ask('http://a.example.com/adminx')).toEqual(['refused']);
  });

  test("a host hides a wildcard's regex that starts with no slash", () => {
    const wide = virtual('wide', '*.example.com', to('one', { uri: { regex: '.*\\.js' } }));
    const named = virtual('named', 'a.example.com', to('two', { uri: { exact: '/up' } }));
    const { ask } = converted([gateway(), wide, named], 'gke', regional);
    expect(ask('http://a.example.com/x.js', 'http://b.example.com/x.js')).toEqual(['refused', 'one']);
  });

  test("a host's redirect does not hide a wildcard's refusal on HTTPS", () => {
    const port = { number: 443, name: 'https', protocol: 'HTTPS' };
    const servers = [
      { ...http, hosts: ['b.example.com'], tls: { httpsRedirect: true } },
      { port, hosts: ['*.example.com'], tls: { mode: 'SIMPLE', credentialName: 'site' } },
    ];
    const policy = denied('/');
    policy.spec.rules[0].to = [{ operation: { notPaths: ['/a.js'] } }];
    const edge = own('Gateway', 'edge', { selector, servers }, 'istio-system');
    const { ask } = converted([edge, virtual('web', '*.example.com', to('two')), policy], 'openshift', {
      openshift: { wildcardPolicy: 'WildcardsAllowed' },
    });
    expect(ask('https://b.example.com/a.js/x', 'https://b.example.com/a.js')).toEqual(['refused', 'two']);
  });

  test('a host two labels below a wildcard server keeps its certificate', () => {
    const tls = { mode: 'SIMPLE', credentialName: 'site' };
    const server = { port: { number: 443, name: 'https', protocol: 'HTTPS' }, hosts: ['*.example.com'], tls };
    const { objects } = converted([gateway(server), virtual('web', 'x.a.example.com', to('one'))], 'openshift');
    expect(ofKind(objects, 'Route')[0].spec.tls.externalCertificate).toEqual({ name: 'site' });
  });
});

describe('from AGIC', () => {
  const agic = (name, more) =>
    ingress(name, { className: 'azure-application-gateway', host: 'a.example.com', ...more });

  test('a path that HTTPS alone led to a backend does not fall to it in clear', () => {
    const tls = [{ hosts: ['a.example.com'], secretName: 'site' }];
    const source = [
      agic('plain', { paths: ['/a'], to: 'one' }),
      agic('secure', { paths: ['/ab'], to: 'two', spec: { tls } }),
      agic('rest', { to: 'two' }),
    ];
    expect(converted(source, 'gke').ask('http://a.example.com/ab', 'https://a.example.com/ab')).toEqual([
      'refused',
      'two',
    ]);
  });

  test('a path that HTTPS alone has on one host closes nothing on the others', () => {
    const source = [
      agic('secure', { paths: ['/ab'], to: 'two', spec: { tls: [{ hosts: ['a.example.com'], secretName: 'site' }] } }),
      agic('plain', { host: '*.example.com', paths: ['/a'], to: 'one' }),
      agic('rest', { host: '*.example.com', to: 'two' }),
    ];
    const urls = ['http://a.example.com/ab', 'http://b.example.com/'];
    expect(converted(source, 'gke').ask(...urls)).toEqual(['refused', 'two']);
  });

  test('what a rule with TLS to its backend misses does not reach that backend in clear', () => {
    const annotations = { 'appgw.ingress.kubernetes.io/backend-protocol': 'https' };
    const source = [agic('rest', { to: 'two' }), agic('secure', { paths: ['/a'], to: 'two', annotations })];
    expect(converted(source, 'gke').ask('http://a.example.com/ax')).toEqual(['refused']);
  });

  test("a private host whose port is lost does not go to the public address's wildcard", () => {
    const own = { 'use-private-ip': 'true', 'override-frontend-port': '8080' };
    const entries = Object.entries(own).map(([key, value]) => [`appgw.ingress.kubernetes.io/${key}`, value]);
    const source = [
      agic('staff', { to: 'two', annotations: Object.fromEntries(entries) }),
      agic('rest', { host: '*.example.com', to: 'one' }),
    ];
    expect(converted(source, 'azure').ask('http://a.example.com/', 'http://b.example.com/')).toEqual([
      'refused',
      'one',
    ]);
  });

  test('a private path keeps its place on a host that is public too', () => {
    const annotations = { 'appgw.ingress.kubernetes.io/use-private-ip': 'true' };
    const source = [agic('public', { to: 'one' }), agic('staff', { paths: ['/staff'], to: 'two', annotations })];
    expect(converted(source, 'ncp').ask('http://a.example.com/staff', 'http://a.example.com/')).toEqual([
      'refused',
      'one',
    ]);
  });
});

describe('from several ALBs', () => {
  const alb = (name, host, to, own = {}, paths = ['/']) => {
    const entries = Object.entries({ scheme: 'internet-facing', ...own });
    const annotations = Object.fromEntries(entries.map(([key, value]) => [`alb.ingress.kubernetes.io/${key}`, value]));
    return ingress(name, { className: 'alb', host, to, annotations, paths });
  };
  const secure = { 'certificate-arn': 'arn:aws:acm:eu-west-1:111122223333:certificate/shop' };
  const wide = alb('all', '*.example.com', 'one');
  const urls = ['http://a.example.com/', 'http://b.example.com/'];

  test("a host of HTTPS alone does not get another's wildcard in clear", () => {
    const { ask } = converted([wide, alb('web', 'a.example.com', 'two', secure)], 'ncp');
    expect(ask(...urls, 'https://a.example.com/')).toEqual(['refused', 'one', 'two']);
  });

  describe.each(['ncp', 'openshift'])('and have the same host, on %s', (to) => {
    const open = alb('all', 'a.example.com', 'one');
    const admin = (own) => alb('staff', 'a.example.com', 'two', own, ['/admin']);
    const plain = ['http://a.example.com/admin', 'http://a.example.com/'];

    test('a path of HTTPS alone is refused in clear, and the rest of the host is served', () => {
      const { ask, codes } = converted([open, admin(secure)], to);
      expect(ask('https://a.example.com/admin', plain[1])).toEqual(['two', 'one']);
      expect(['refused', 'redirect']).toContain(ask(plain[0])[0]);
      expect(codes).toContain('shared-host-closed');
    });

    test('a guarded path goes before the open rule of the other', () => {
      const { ask } = converted([open, admin({ 'inbound-cidrs': '10.0.0.0/8' })], to);
      expect(ask(...plain)).toEqual(['refused', 'one']);
    });

    test('a waiver leaves the path to the open rule', () => {
      const waivers = [{ code: 'shared-host-closed', objects: ['Ingress/shop/staff'], reason: 'It is public.' }];
      const { ask } = converted([open, admin({ 'inbound-cidrs': '10.0.0.0/8' })], to, { waivers });
      expect(ask(...plain)).toEqual(['one', 'one']);
    });
  });

  test('on a target that keeps them apart, a host that only a dead rule names stays on its own too', () => {
    const group = (order) => ({ 'group.name': 'shop', 'group.order': order });
    const source = [
      alb('all', '*.example.com', 'one', group('1')),
      alb('dead', 'a.example.com', 'two', group('2')),
      alb('other', 'a.example.com', 'two', {}, ['/c']),
    ];
    const named = ofKind(converted(source, 'gke').objects, 'HTTPRoute').filter(({ spec }) =>
      spec.hostnames.includes('a.example.com'),
    );
    expect(named.map(({ spec }) => spec.parentRefs[0].name).sort()).toEqual(['other', 'shared-shop']);
  });

  test("a redirect for any host stays ahead of another's wildcard", () => {
    const upgraded = { ...secure, 'listen-ports': '[{"HTTP":80},{"HTTPS":443}]', 'ssl-redirect': '443' };
    const { ask } = converted([wide, alb('web', 'a.example.com', 'two', upgraded)], 'ncp');
    expect(ask(...urls)).toEqual(['redirect', 'one']);
  });
});

test("on NCP, a regex of one host that ranks between a wildcard's path and its directory takes the path", () => {
  const patterns = (name, host, ...paths) => {
    const backend = { service: { name, port: { number: 80 } } };
    const rules = [
      { host, http: { paths: paths.map((path) => ({ path, pathType: 'ImplementationSpecific', backend })) } },
    ];
    const annotations = { 'kubernetes.io/ingress.class': 'nsx', 'ncp/use-regex': 'true' };
    return ingress(name, { annotations, spec: { rules } });
  };
  const input = stream(
    patterns('one', '*.example.com', '/abcde', '/abcde/.*'),
    patterns('two', 'a.example.com', '/a[^/].*'),
  );
  const outcomes = trace(input, [{ url: 'http://a.example.com/abcde' }, { url: 'http://b.example.com/abcde' }]);
  expect(outcomes.map(({ backends }) => backends[0].service)).toEqual(['two', 'one']);
});

test('on NCP, a path in any case is not absorbed by the directory beside it', () => {
  const backend = { service: { name: 'one', port: { number: 80 } } };
  const paths = [
    { path: '/(?:(?i)admin)', pathType: 'ImplementationSpecific', backend },
    { path: '/admin', pathType: 'Prefix', backend },
  ];
  const annotations = { 'kubernetes.io/ingress.class': 'nsx', 'ncp/use-regex': 'true' };
  const input = stream(ingress('web', { annotations, spec: { rules: [{ host: 'a.example.com', http: { paths } }] } }));
  expect(trace(input, [{ url: 'http://a.example.com/ADMIN' }])[0].action).toBe('forward');
});
