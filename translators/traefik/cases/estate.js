// One generated app in this dialect, for the property tests.
import { allowed, metadata } from '../../../test/support/estate-parts.ts';

const object = (kind, entry, suffix, spec) => ({
  apiVersion: 'traefik.io/v1alpha1',
  kind,
  metadata: metadata({ ...entry, name: entry.name + suffix }),
  spec,
});

const call = (name, ...values) => `${name}(${values.map((value) => `\`${value}\``).join(', ')})`;

const hostRule = (name, host) =>
  host.startsWith('*') ? call(`${name}Regexp`, `^.+${host.slice(1).replaceAll('.', '\\.')}$`) : call(name, host);

function pathRule({ path, match }) {
  const bare = path.replace(/\/$/, '');
  if (match === 'exact') return call('Path', path);
  if (match === 'regex') return call('PathRegexp', `^${bare}/[a-c]+(/.*)?$`);
  return match === 'own' || !bare
    ? call('PathPrefix', path)
    : `(${call('Path', bare)} || ${call('PathPrefix', `${bare}/`)})`;
}

export function write(entry) {
  const { name, host, path, match, tls, guarded, rewrite, backend, header } = entry;
  const services = [{ name: backend, port: 80 }];
  const list = { ipAllowList: { sourceRange: [allowed] } };
  if (tls === 'passthrough') {
    const route = {
      match: hostRule('HostSNI', host ?? 'b.example.com'),
      services,
      middlewares: guarded ? [{ name }] : [],
    };
    return [
      object('IngressRouteTCP', entry, '', { entryPoints: ['websecure'], routes: [route], tls: { passthrough: true } }),
      ...(guarded ? [object('MiddlewareTCP', entry, '', list)] : []),
    ];
  }
  const change =
    match === 'regex' || rewrite === '/new'
      ? { replacePath: { path: rewrite } }
      : { stripPrefix: { prefixes: [path] } };
  const specs = { ...(guarded && { '-office': list }), ...(rewrite && { '-path': change }) };
  const rule = [host && hostRule('Host', host), pathRule(entry), header && call('Header', header, '1')]
    .filter(Boolean)
    .join(' && ');
  const route = (suffix, entryPoint, suffixes) =>
    object('IngressRoute', entry, suffix, {
      entryPoints: [entryPoint],
      routes: [{ kind: 'Rule', match: rule, services, middlewares: suffixes.map((one) => ({ name: name + one })) }],
      tls: entryPoint === 'websecure' ? { secretName: 'site' } : undefined,
    });
  const upgrade = { redirectScheme: { scheme: 'https', permanent: true } };
  return [
    ...Object.entries(specs).map(([suffix, spec]) => object('Middleware', entry, suffix, spec)),
    ...(tls === 'none' ? [] : [route('', 'websecure', Object.keys(specs))]),
    ...(tls === 'none' || tls === 'both' ? [route('-http', 'web', Object.keys(specs))] : []),
    ...(tls === 'redirect' ? [route('-up', 'web', ['-up']), object('Middleware', entry, '-up', upgrade)] : []),
  ];
}
