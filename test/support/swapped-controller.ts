// Ingresses on which Traefik's provider departs from ingress-nginx, with the requests that show it. The cluster test
// sends those to Traefik. `opens` are the hosts on which `verify` must report a removed guard, and on no other.
import { createHash } from 'node:crypto';
import { nginxIngress } from './nginx.ts';

const [staff, stranger] = ['192.0.2.200', '192.0.2.100'];
export const loginPort = 4180;
const login = `http://127.0.0.1:${loginPort}/oauth2/auth`;
const password = { authorization: `Basic ${btoa('ann:secret')}` };
const session = { cookie: 'session=ann' };
const basic = { 'auth-type': 'basic', 'auth-secret': 'users' };
const hostOf = (label) => `${label}.example.com`;

/** An Ingress on `LABEL.example.com`. A path that starts with `=` is Exact. */
function at(label, name, annotations = {}, { paths = ['/'], ...spec } = {}) {
  const ingress = nginxIngress(name, annotations, { hosts: [label && hostOf(label)], paths, ...spec });
  for (const entry of ingress.spec.rules.flatMap(({ http }) => http?.paths ?? []))
    if (entry.path.startsWith('=')) Object.assign(entry, { path: entry.path.slice(1), pathType: 'Exact' });
  return ingress;
}

const withPrefix = (ingress) => JSON.parse(JSON.stringify(ingress).replaceAll('ImplementationSpecific', 'Prefix'));

/** Each target over both schemes. A target is `LABEL/PATH`. */
const ask = (targets, request = {}) =>
  targets.flatMap((target) =>
    ['http', 'https'].map((scheme) => ({ url: `${scheme}://${target.replace(/^[^/]+/, hostOf)}`, ...request })),
  );
const askFromBoth = (targets, request = {}) =>
  [staff, stranger].flatMap((clientIp) => ask(targets, { ...request, clientIp }));

const secret = (namespace, name, stringData) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { namespace, name },
  stringData,
});
const users = { auth: `ann:{SHA}${createHash('sha1').update('secret').digest('base64')}` };
const fallback = (name) => ({ service: { name, port: { number: 80 } } });
const controllerConfig = (data) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { namespace: 'ingress-nginx', name: 'ingress-nginx-controller' },
  data,
});
const client = { 'auth-tls-secret': 'shop/clients' };
const snippets = { allowSnippetAnnotations: true };

export const scenarios = [
  {
    name: 'address lists',
    objects: [
      at('allow', 'allow', { 'whitelist-source-range': `10.0.0.0/8, ${staff}` }),
      at('deny', 'deny', { 'denylist-source-range': stranger }),
      at('empty', 'empty', { 'allowlist-source-range': '', 'whitelist-source-range': staff }),
      at('typo', 'site'),
      at('typo', 'typo', { 'allowlist-source-range': `${staff},` }, { paths: ['/admin'] }),
      at('moved', 'moved', { 'allowlist-source-range': staff, 'permanent-redirect': 'https://example.org/' }),
    ],
    requests: askFromBoth(['allow/', 'deny/', 'empty/', 'typo/admin', 'moved/a']),
    opens: ['deny', 'empty', 'typo'],
  },
  {
    name: 'passwords',
    objects: [
      secret('shop', 'users', users),
      secret('shop', 'keyless', { htpasswd: users.auth }),
      secret('default', 'users', users),
      at('basic', 'basic', basic),
      at('spaced', 'spaced', { ...basic, 'auth-type': 'basic\n' }),
      at('keyless', 'keyless', { ...basic, 'auth-secret': 'keyless' }),
      at('foreign', 'foreign', { ...basic, 'auth-secret': 'default/users' }),
      at('rest', 'rest', basic, { paths: ['/app'], defaultBackend: fallback('other') }),
      at('both', 'both', { ...basic, 'allowlist-source-range': staff }),
    ],
    requests: [{}, password].flatMap((headers) => [
      ...ask(['basic/', 'spaced/', 'keyless/', 'foreign/', 'rest/app', 'rest/else'], { headers }),
      ...askFromBoth(['both/'], { headers }),
    ]),
    opens: ['spaced', 'keyless', 'foreign', 'rest'],
  },
  {
    name: 'external logins',
    objects: [
      at('login', 'login', { 'auth-url': login }),
      at('acme', 'acme', { 'auth-url': login }, { paths: ['/.well-known/acme-challenge/a'] }),
      at('lost', 'lost', { 'auth-url': 'http://$http_host/oauth2/auth' }),
      at('lua', 'portal'),
      at(
        'lua',
        'lua',
        { 'auth-url': login, 'auth-snippet': 'proxy_set_header X-Forwarded-Host $host;' },
        { paths: ['/admin'] },
      ),
    ],
    requests: [
      ...[{}, session].flatMap((headers) =>
        ask(['login/a', 'acme/.well-known/acme-challenge/a', 'lua/admin'], { headers }),
      ),
      ...ask(['lost/'], { headers: session }),
    ],
    opens: ['lua'],
  },
  {
    name: "Traefik's own options",
    options: { globalAuthURL: login, allowCrossNamespaceResources: true, globalAllowedResponseHeaders: ['X-Team'] },
    objects: [
      controllerConfig({
        'global-auth-url': login,
        'allow-cross-namespace-resources': 'true',
        'global-allowed-response-headers': 'X-Team',
      }),
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { namespace: 'shop', name: 'headers' },
        data: { 'X-Team': 'shop' },
      },
      secret('default', 'users', users),
      at('global', 'global', { 'custom-headers': 'shop/headers' }),
      at('exempt', 'exempt', { 'enable-global-auth': 'false' }),
      at('flag', 'flag', { 'enable-global-auth': '1' }),
      at('foreign', 'foreign', { ...basic, 'auth-secret': 'default/users', 'enable-global-auth': 'false' }),
    ],
    requests: [...ask(['global/', 'exempt/', 'flag/', 'foreign/']), ...ask(['global/'], { headers: session })],
    opens: ['flag'],
  },
  {
    name: "the controller's ConfigMap",
    objects: [
      controllerConfig({ 'whitelist-source-range': staff, 'force-ssl-redirect': 'false' }),
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { namespace: 'shop', name: 'headers' },
        data: { 'X-Team': 'shop' },
      },
      at('global', 'global'),
      at('own', 'own', { 'whitelist-source-range': staff }),
      at('headers', 'headers', { 'custom-headers': 'shop/headers' }, { tls: true }),
    ],
    requests: askFromBoth(['global/', 'own/', 'headers/']),
    opens: ['global'],
  },
  {
    name: 'client certificates',
    objects: [
      at('alone', 'alone', client, { tls: true, paths: ['/app'] }),
      at('shared', 'first', client, { tls: true }),
      at('shared', 'second', {}, { tls: true, paths: ['/docs'] }),
      at('twice', 'one', client, { tls: true }),
      at('twice', 'two', client, { tls: true, paths: ['/docs'] }),
      at('off', 'off', { ...client, 'auth-tls-verify-client': 'off' }, { tls: true }),
      at('bare', 'bare', { 'auth-tls-secret': 'clients' }, { tls: true }),
    ],
    requests: ask(['alone/app', 'alone/else', 'shared/', 'shared/docs', 'twice/', 'twice/docs', 'off/', 'bare/']),
    opens: ['shared', 'twice'],
  },
  {
    name: 'client certificates under a wildcard',
    objects: [
      at('*.a', 'wild', client, { tls: true }),
      at('named.a', 'named', {}, { tls: true, paths: ['/app'] }),
      at('*.b', 'open', {}, { tls: true }),
      at('named.b', 'strict', client, { tls: true, paths: ['/app'] }),
    ],
    requests: ask(['other.a/', 'named.a/app', 'named.a/else', 'other.b/', 'named.b/app', 'named.b/else']),
    opens: [],
  },
  {
    name: 'the redirect to HTTPS',
    objects: [
      at('usual', 'usual', {}, { tls: true }),
      at('forced', 'forced', { 'force-ssl-redirect': 'True' }),
      at('off', 'off', { 'ssl-redirect': 'false' }, { tls: true }),
      at('yes', 'yes', { 'ssl-redirect': 'yes' }, { tls: true }),
      at('usual', 'docs', {}, { paths: ['/docs'] }),
    ],
    requests: ask(['usual/a/?q=1', 'forced/', 'off/', 'yes/', 'usual/docs', 'usual//a/../b']),
    opens: [],
  },
  {
    name: "the entry point's redirect",
    options: { redirectsToHttps: true },
    objects: [at('shop', 'web', {}, { paths: ['/app'] })],
    requests: [...ask(['shop/app/?q=1', 'shop/else', 'unknown/']), ...ask(['shop/app'], { method: 'POST' })],
    opens: [],
  },
  {
    name: 'a regex in a Prefix path',
    objects: [withPrefix(at('shop', 'web', { 'use-regex': 'true' }, { paths: ['/', '/v[0-9]'] }))],
    requests: ask(['shop/', 'shop/v1']),
    opens: [],
  },
  {
    name: 'a regex in a Prefix path, allowed',
    options: { strictValidatePathType: false },
    objects: [withPrefix(at('shop', 'web', { 'use-regex': 'true' }, { paths: ['/v[0-9]'] }))],
    requests: ask(['shop/', 'shop/v1']),
    opens: [],
  },
  {
    name: 'the longest rule wins',
    objects: [
      at('exact', 'site', {}, { paths: ['/'] }),
      at('exact', 'status', { 'allowlist-source-range': staff }, { paths: ['=/a'] }),
      at('regex', 'api', { 'use-regex': 'true' }, { paths: ['/', '/v[0-9]+/'] }),
      at('regex', 'metrics', { 'allowlist-source-range': staff }, { paths: ['=/metrics-all-of-them', '/private'] }),
      at('alias', 'main', { 'server-alias': 'second.example.com,*.third.example.com' }),
      at('alias', 'admin', { 'allowlist-source-range': staff }, { paths: ['/admin'] }),
      at('named.w', 'named', { 'allowlist-source-range': staff }),
      at('*.w', 'wild', {}, { paths: ['/assets'] }),
    ],
    requests: askFromBoth([
      ...['exact/a', 'regex/V2/a', 'regex/metrics-all-of-them', 'regex/METRICS-all-of-them', 'regex/PRIVATEr'],
      ...['alias/admin', 'second/admin', 'a.third/', 'a.b.third/', 'named.w/assets', 'named.w/', 'a.w/assets'],
    ]),
    opens: ['exact', 'regex', 'alias', 'second', 'third', 'named.w'],
  },
  {
    name: 'other spellings of a path',
    objects: [at('shop', 'web'), at('shop', 'admin', { 'allowlist-source-range': staff }, { paths: ['/admin/users'] })],
    requests: askFromBoth(
      [
        '//admin/users',
        '/%61dmin/users',
        '/x/../admin/users',
        '/x/%2e%2e/admin/users',
        '/admin%2Fusers',
        '/x/..%2Fadmin/users',
        '/a/./b//c/',
      ].map((path) => `shop${path}`),
    ),
    opens: [],
  },
  {
    name: 'rewrites and redirects',
    objects: [
      at('strip', 'strip', { 'rewrite-target': '/' }, { paths: ['/app'] }),
      at('root', 'root', { 'rewrite-target': '/v1/' }),
      at(
        'groups',
        'groups',
        { 'rewrite-target': '/$2', 'upstream-vhost': 'inner.example.org' },
        { paths: ['/api(/|$)(.*)'] },
      ),
      at('glued', 'glued', { 'rewrite-target': '/$1x/$1' }, { paths: ['/u/(.*)'] }),
      at('exact', 'exact', { 'rewrite-target': '/b' }, { paths: ['=/a'] }),
      at('away', 'away', { 'rewrite-target': 'https://example.org/new' }, { paths: ['/old'] }),
      at('tail', 'tail', { 'rewrite-target': 'https://example.org/$1' }, { paths: ['/old/([a-z]+)'] }),
      at('uri', 'uri', { 'permanent-redirect': 'https://example.org$request_uri' }),
      at('code', 'code', { 'temporal-redirect': 'https://example.org/a', 'temporal-redirect-code': '308' }),
      at('home', 'home', { 'app-root': '/start' }),
      at('blog', 'blog', { 'from-to-www-redirect': 'true' }),
      at('ahead', 'ahead', { 'use-regex': 'true' }, { paths: ['/(?!admin).*'] }),
    ],
    requests: [
      ...ask([
        'strip/app',
        'strip/app/a',
        'strip/APP/app.js',
        'root/a/b',
        'groups/api',
        'groups/API/a/api/b?q=1',
        'glued/u/ann',
        'exact/a',
      ]),
      ...ask([
        'away/old/a?q=1',
        'tail/old/a/7',
        'uri/a?q=1',
        'code/b',
        'home/?q=1',
        'home/a',
        'www.blog/a/?q=1',
        'ahead/a',
      ]),
      ...ask(['home/'], { method: 'POST' }),
    ],
    opens: [],
  },
  {
    name: 'values that a template left empty',
    objects: [
      at('vhost', 'site'),
      at('vhost', 'vhost', { 'upstream-vhost': '', 'allowlist-source-range': staff }, { paths: ['/admin'] }),
      at('headers', 'headers', { 'custom-headers': '' }),
      at('alias', 'alias', { 'server-alias': '' }, { tls: true }),
      at('moved', 'moved', { 'permanent-redirect': '' }),
      at('away', 'away', { 'temporal-redirect': '', 'permanent-redirect': 'https://example.org/' }),
      at('rest', 'rest', {
        'auth-type': '',
        'auth-url': '',
        'rewrite-target': '',
        'app-root': '',
        'server-snippet': '',
      }),
    ],
    requests: ask(['vhost/admin', 'headers/', 'alias/', 'moved/a/b', 'away/a', 'rest/'], {
      clientIp: stranger,
    }),
    opens: ['vhost'],
  },
  {
    name: 'a comma after the last alias',
    objects: [at('comma', 'comma', { 'server-alias': 'dot.example.com,' })],
    requests: ask(['comma/', 'dot/']),
    opens: [],
  },
  {
    name: 'what a rewrite does with escapes, queries and prefixes',
    objects: [
      at('groups', 'groups', { 'rewrite-target': '/$2', 'x-forwarded-prefix': '/api' }, { paths: ['/api(/|$)(.*)'] }),
      at('strip', 'strip', { 'rewrite-target': '/v1', 'x-forwarded-prefix': '/app' }, { paths: ['/app'] }),
      at('odd', 'odd', { 'rewrite-target': '/$1', 'x-forwarded-prefix': '/a+b' }, { paths: ['/app/(.*)'] }),
      at('query', 'query', { 'rewrite-target': '/index.php?page=$1' }, { paths: ['/wiki/(.*)'] }),
      at('bare', 'bare', { 'rewrite-target': '$1' }, { paths: ['/app(.*)'] }),
      at('all', 'all', { 'rewrite-target': '/v1/$1' }, { paths: ['/app'], defaultBackend: fallback('other') }),
    ],
    requests: ask([
      ...['groups/api/a%2Fb', 'groups/api/a%20b%3Fc?q=%2F', 'groups/api//a', 'strip/app', 'odd/app/a'],
      ...['query/wiki/a?q=1', 'bare/app/a', 'all/else', 'all/app/a'],
    ]),
    opens: [],
  },
  {
    name: 'either of two guards',
    objects: [
      secret('shop', 'users', users),
      at('any', 'any', { ...basic, satisfy: 'any', 'allowlist-source-range': staff }),
    ],
    requests: [{}, password].flatMap((headers) => askFromBoth(['any/'], { headers })),
    opens: [],
  },
  {
    name: 'a password file with a comment field',
    objects: [
      secret('shop', 'users', { auth: `# Staff\n${users.auth}:Ann\n` }),
      at('shop', 'web'),
      at('shop', 'admin', basic, { paths: ['/admin'] }),
    ],
    requests: ask(['shop/admin']),
    opens: ['shop'],
  },
  {
    name: "Traefik's own annotations",
    objects: [at('shop', 'web', { 'traefik.ingress.kubernetes.io/router.middlewares': 'shop-login@kubernetescrd' })],
    requests: ask(['shop/']),
    opens: [],
  },
  {
    name: 'variables and quotes in snippets',
    options: snippets,
    objects: [
      at('known', 'known', {
        'configuration-snippet': 'proxy_set_header X-Team $scheme; proxy_set_header Host $host;',
      }),
      at('id', 'id', { 'configuration-snippet': 'more_set_headers "X-Team: a-$req_id"; add_header X-Tier $scheme;' }),
      at('host', 'host', { 'configuration-snippet': 'proxy_set_header X-Team $http_host;' }),
      at('quotes', 'quotes', { 'configuration-snippet': "proxy_set_header X-Team ''; add_header X-Tier 'web';" }),
      at('back', 'back', { 'configuration-snippet': 'return 301 https://$host$request_uri;' }),
    ],
    requests: ask(['known/', 'id/', 'host/', 'quotes/', 'back/a?q=1']),
    opens: [],
  },
  {
    name: 'a default backend with no rules',
    objects: [
      secret('shop', 'users', users),
      at('', 'rest', basic, { rules: [], defaultBackend: fallback('other') }),
      at('shop', 'web', {}, { paths: ['/app'] }),
    ],
    requests: ask(['unknown/', 'shop/app', 'shop/else']),
    opens: ['*'],
  },
  {
    name: 'passthrough',
    objects: [
      at('through', 'secure', { 'ssl-passthrough': 'true' }),
      at('mixed', 'secure-too', { 'ssl-passthrough': 'true' }),
      at('mixed', 'plain', {}, { paths: ['/docs'] }),
      at('backend', 'secure-three', { 'backend-protocol': 'HTTPS' }),
    ],
    requests: ask(['through/a', 'mixed/', 'mixed/docs', 'backend/']),
    opens: [],
  },
  {
    name: 'snippets, which are off',
    objects: [
      at('shop', 'web'),
      at('shop', 'admin', { 'configuration-snippet': `allow ${staff}; deny all;` }, { paths: ['/admin'] }),
      at('alone', 'alone', { 'server-snippet': 'add_header X-Team shop always;' }),
    ],
    requests: askFromBoth(['shop/admin', 'alone/']),
    opens: ['shop'],
  },
  {
    name: 'snippets, turned on',
    options: snippets,
    objects: [
      at('list', 'list', { 'configuration-snippet': `allow ${staff}; deny all;` }),
      at('server', 'server', { 'server-snippet': `deny ${stranger};` }),
      at('server', 'inner', { 'configuration-snippet': `deny ${staff};` }, { paths: ['/inner'] }),
      at('blocks', 'blocks', {
        'server-snippet': 'location /metrics { deny all; } location ~* \\.env$ { return 403; }',
      }),
      at('strong', 'strong', { 'server-snippet': 'location ^~ /metrics { deny all; }' }),
      at('quoted', 'quoted', { 'server-snippet': 'location ~* "^/metrics" { deny all; }' }),
      at('order', 'order', { 'server-snippet': 'allow all; location /metrics { deny all; }' }),
      at('methods', 'site'),
      at('methods', 'methods', { 'configuration-snippet': 'limit_except GET { deny all; }' }, { paths: ['/api'] }),
      at('tokens', 'tokens', { 'server-snippet': 'server_tokens off;' }, { tls: true }),
      at('answer', 'answer', {
        'server-snippet':
          'location = /robots.txt { return 200 "none"; } location /old { return 301 https://example.org$request_uri; }',
      }),
      at('twice', 'twice', { 'configuration-snippet': 'return 410; return 302 https://example.org/;' }),
      at('headers', 'headers', {
        'configuration-snippet':
          'more_set_headers "X-Team: shop"; add_header X-Tier web always; proxy_set_header X-Team shop;',
      }),
    ],
    requests: [
      ...askFromBoth(['list/', 'server/', 'server/inner']),
      ...ask([
        'blocks/',
        'blocks/metrics/a',
        'blocks/x/..%2Fmetrics',
        'blocks/a/.ENV',
        'strong/metrics',
        'quoted/metrics',
        'order/metrics',
        'tokens/',
      ]),
      ...ask(['answer/robots.txt', 'answer/old/a?q=1', 'answer/a', 'twice/', 'headers/']),
      ...ask(['methods/api'], { method: 'DELETE' }),
    ],
    opens: ['blocks', 'strong', 'quoted', 'order', 'methods'],
  },
];

export const settingsOf = (options = {}) => ({ 'ingress-nginx': { traefik: options } });
