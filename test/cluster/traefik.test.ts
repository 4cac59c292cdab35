// A real Traefik judges `trace` on its own manifests, and on what every other dialect is converted to.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canonicalJson } from '../../src/base/json.ts';
import { check, convert, trace } from '../../src/index.ts';
import { casesIn } from '../support/cases.ts';
import { behaviourCases } from '../support/corpus.ts';
import { estateSettings } from '../support/dialect-files.ts';
import { estate, requests as estateRequests, manifestsOf } from '../support/estates.ts';
import { loadFiles } from '../support/load.ts';
import { allCodes, service, stream } from '../support/manifests.ts';
import { isServed, tryConvert } from '../support/outcomes.ts';
import { outsideData } from '../support/outside-data.ts';
import { applied, sources } from '../support/pairs.ts';
import { startApiServer } from './rig/api-server.ts';
import { absolute, chartPorts, classes, goodLogin, plainPorts, serve } from './rig/traefik.ts';

const asTraefik = { from: 'traefik', complete: true };
const tally = {};
let server;

beforeAll(async () => {
  server = startApiServer(['gateway', 'traefik'].map((name) => outsideData('crds', name)));
  await server.create(classes);
});
afterAll(() => {
  server?.stop();
  console.log(`Traefik against trace: ${JSON.stringify(tally)}`);
});

const objectsOf = (input) => loadFiles([input].flat()).manifests.map(({ body }) => body);

function expand(text) {
  const [, before, choices, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(text) ?? [];
  return choices === undefined ? [text] : choices.split(',').flatMap((choice) => expand(before + choice + after));
}

/** `URL [METHOD] [from=ADDRESS] [login] [HEADER=VALUE]`. */
function parseRequest(line) {
  const [url, ...words] = line.split(' ').filter(Boolean);
  const { from: clientIp, ...headers } = Object.fromEntries(
    words.filter((word) => word.includes('=')).map((word) => word.split('=')),
  );
  if (words.includes('login')) headers.authorization = goodLogin;
  return { url, method: words.find((word) => /^[A-Z]+$/.test(word)), clientIp, headers };
}

const secure = { ports: [{ name: 'https', port: 443 }] };
const services = [
  ...['one', 'two', 'three'].map((name) => service(name)),
  service('vault', secure),
  service('one', { namespace: 'blog' }),
];

/** In each file, `#> ` starts requests, in which braces hold alternatives, and `#! ` an option of Traefik. */
const folder = join(import.meta.dirname, 'traefik');
const stories = readdirSync(folder).map((name) => {
  const text = readFileSync(join(folder, name), 'utf8');
  const lines = (mark) => text.split('\n').flatMap((line) => (line.startsWith(mark) ? line.slice(3) : []));
  return {
    name,
    objects: [...objectsOf({ path: name, text }), ...services],
    flags: lines('#! '),
    requests: lines('#> ').flatMap(expand).map(parseRequest),
  };
});
const story = (name) => stories.find((one) => one.name === `${name}.yaml`);

/** The parts of an outcome that a client and a backend can see. */
function visible(
  { action, backends, path, host, backendTls, status, location, requestHeaders, responseHeaders },
  { url },
) {
  const names = backends?.map(({ namespace, service: name, port }) => `${namespace}/${name}:${port}`).sort();
  if (action === 'redirect') return { action, status, location: absolute(location, url) };
  if (action !== 'forward') return names ? { action, backends: names } : { action };
  return { action, backends: names, path, host, backendTls, requestHeaders, responseHeaders };
}

/** Of what was seen, the headers that `wanted` speaks of. Hosts, escapes and lists get one spelling on both sides. */
function narrowed(seen, wanted) {
  const oneHost = (host) => host?.toLowerCase().replace(/\.$/, '');
  const shown = (name, value) =>
    name === 'set-cookie' && value
      ? 'a cookie'
      : name === 'x-forwarded-host'
        ? oneHost(value)
        : (value?.toString().replaceAll(', ', ',') ?? null);
  const pick = (from = {}, names = {}) =>
    Object.fromEntries(Object.keys(names).map((name) => [name, shown(name, from[name])]));
  const { requestHeaders, responseHeaders } = wanted;
  return {
    ...seen,
    host: oneHost(seen.host),
    path: seen.path?.replace(/%../g, (escaped) => escaped.toUpperCase()),
    requestHeaders: pick(seen.requestHeaders, requestHeaders),
    responseHeaders: pick(seen.responseHeaders, responseHeaders),
  };
}

const tiesIn = (text) =>
  (unlessEmpty(() => check(text, asTraefik))?.findings ?? []).flatMap(({ code, locations }) =>
    code === 'priority-tie' ? locations : [],
  );

/** The rule keeps its place, which counts for the priority of its neighbours, and matches nothing. */
function withoutRule(manifests, { kind, namespace, name, field }) {
  const copy = structuredClone(manifests);
  const object = copy.find(
    (one) => one.kind === kind && one.metadata.namespace === namespace && one.metadata.name === name,
  );
  const rule = field.match(/\w+/g).reduce((held, key) => held[key], object);
  if (kind === 'IngressRoute') rule.match = `Path("/${field}")`;
  else if (kind === 'Ingress') rule.path = '/nowhere';
  else if (kind === 'TLSRoute') object.spec.hostnames = ['nowhere.invalid'];
  else rule.matches = [{ path: { type: 'Exact', value: '/nowhere' } }];
  return copy;
}

/** Traefik settles a tie anew at each start. So the rule that `check` names as tied with the winner may answer too. */
function candidatesFor(request, outcome, manifests, ties) {
  const own = ties.filter(({ line }) => line === outcome.rule?.line);
  if (own.length === 0) return [outcome];
  const rest = withoutRule(manifests, outcome.rule);
  const [next] = trace(stream(rest), [request], asTraefik);
  const isTied = own.some(({ detail }) => detail === `${outcome.rule.match} and ${next.rule?.match}`);
  return [outcome, ...(isTied ? candidatesFor(request, next, rest, tiesIn(stream(rest))) : [])];
}

/** Sends each request, and wants the outcome that `trace` gives for what is in the cluster. @returns what was seen. */
async function judge(group, cluster, requests, isOurs = false) {
  const text = stream(cluster.manifests);
  const hasRoutes = cluster.manifests.some(({ kind }) => /Route|^Ingress$/.test(kind));
  const outcomes =
    (hasRoutes && unlessEmpty(() => trace(text, requests, asTraefik))) || requests.map(() => ({ action: 'no-route' }));
  // Our own output must have no tie.
  const ties = isOurs ? [] : tiesIn(text);
  const all = [];
  let tied = 0;
  for (const [index, request] of requests.entries()) {
    const candidates = candidatesFor(request, outcomes[index], cluster.manifests, ties);
    const shares = candidates.flatMap(({ backends = [], errorShare = 0 }) =>
      backends.map(({ share }) => share * (1 - errorShare)),
    );
    const least = Math.min(1, ...shares);
    const seen = await cluster.observe(request, least < 1 ? Math.ceil(2 / least) : 1);
    // Before TLS is up, Traefik has no other way to refuse, or to say that it has no route.
    const { action } = outcomes[index];
    if (seen.action === 'disconnected' && request.url.startsWith('https') && /^(?:deny|no-route)$/.test(action))
      seen.action = action;
    const allowed = candidates.map((outcome) => visible(outcome, request));
    const isSeen = (one) => canonicalJson(narrowed(seen, one)) === canonicalJson(narrowed(one, one));
    const wanted = allowed.find(isSeen) ?? allowed[0];
    expect.soft(narrowed(seen, wanted), JSON.stringify(request)).toEqual(narrowed(wanted, wanted));
    if (candidates.length > 1) tied++;
    all.push(seen);
  }
  const counts = { inputs: 1, sent: all.length, refused: all.filter(({ action }) => action === 'deny').length, tied };
  tally[group] = Object.fromEntries(
    Object.entries(counts).map(([key, count]) => [key, count + (tally[group]?.[key] ?? 0)]),
  );
  return all;
}

function unlessEmpty(command) {
  try {
    return command();
  } catch (error) {
    if (/^Nothing to/.test(error.message)) return undefined;
    throw error;
  }
}

const fromOffice = (request) => ({ ...request, clientIp: '198.51.100.7' });
const someRequests = estateRequests
  .filter((_, index) => index % 5 === 0)
  .flatMap((request, index) => (index % 4 ? request : [request, fromOffice(request)]));
const estatesOf = (from, numRuns) =>
  fc.sample(estate, { seed: 7 + sources.indexOf(from), numRuns }).map((apps) => manifestsOf(from, apps));

const withoutGateway = ({ request: { gateway: _, ...request } }) => request;
const conformance = casesIn(outsideData('cases/gateway'));
const onTraefik = (object) =>
  object.kind === 'Gateway' ? { ...object, spec: { ...object.spec, gatewayClassName: 'traefik' } } : object;

describe('Traefik as the source', () => {
  test.each(stories)('$name', async ({ objects, flags, requests }) => {
    await judge('stories', await serve(server, objects, { flags }), requests);
  });

  const estates = estatesOf('traefik', 12);
  test.each(estates.map((objects) => ({ objects })))('generated estate %#', async ({ objects }) => {
    await judge('estates', await serve(server, objects), someRequests);
  });

  test.each(conformance)("the conformance suite's $name", async ({ input, requests }) => {
    const cluster = await serve(server, objectsOf(input).map(onTraefik), { ports: plainPorts });
    await judge('conformance', cluster, requests.map(withoutGateway));
  });
});

/** Converts, serves the output, and wants no request served that the source refused, and no change that the verdict hides. */
async function judgeConversion(group, input, options, requests, { to = 'traefik', ports = chartPorts, chosen } = {}) {
  const settings = { ...options.settings, exposure: 'public', ...chosen };
  const { objects = [], report } = tryConvert(input, { ...options, to, settings }) ?? {};
  expect(report ? allCodes(report) : []).not.toContain('unexplained-difference');
  const cluster = await serve(server, applied(input, objects), { ports });
  const seen = await judge(group, cluster, requests, to === 'traefik');
  const before = unlessEmpty(() => trace(input, requests, options)) ?? [];
  expect(requests.filter((_, index) => before[index]?.action === 'deny' && isServed(seen[index]))).toEqual([]);
  const differs = (was, is) =>
    isServed(was) !== isServed(is) || (was.action === 'redirect' && was.status !== is.status);
  const changed = requests.filter((_, index) => before[index] && differs(before[index], seen[index]));
  if (report && changed.length > 0 && to === 'traefik')
    expect(report.verification.verdict, changed[0].url).toBe('different');
}

/** Those that the rig can send: over IPv4, to ports 80 and 443. */
const canSend = ({ url, clientIp }) => !clientIp?.includes(':') && !/^\w+:\/\/[^/]*:(?!80\b|443\b)/.test(url);
const withLogin = (request) =>
  Object.keys(request.headers ?? {}).some((name) => /^authorization$/i.test(name))
    ? { ...request, headers: { authorization: goodLogin } }
    : request;

describe('Traefik as the target', () => {
  const recorded = [
    ...behaviourCases.filter(({ options }) => /^(?:openshift|ncp|ingress-nginx)$/.test(options.from)),
    ...conformance,
  ];
  test.each(recorded)('$name', async ({ input, options, requests }) => {
    await judgeConversion(
      'converted cases',
      input,
      options,
      requests.map(withoutGateway).filter(canSend).map(withLogin),
    );
  });

  const estates = sources
    .filter((from) => from !== 'traefik')
    .flatMap((from) => estatesOf(from, 2).map((objects) => ({ from, objects })));
  test.each(estates)('generated estate %# from $from', async ({ from, objects }) => {
    await judgeConversion('converted estates', stream(objects), { from, settings: estateSettings }, someRequests);
  });

  // Naming a class has them written anew.
  test.each(stories.filter(({ flags }) => flags.length === 0))('$name, rewritten', async ({ objects, requests }) => {
    await judgeConversion('rewritten stories', stream(objects), asTraefik, requests, {
      chosen: { traefik: { class: 'traefik' } },
    });
  });

  test.each(behaviourCases.filter(({ options }) => options.from === 'openshift'))(
    '$name, as standard Gateway API',
    async ({ input, options, requests }) => {
      const target = { to: 'gateway', ports: plainPorts, chosen: { gateway: { class: 'traefik' } } };
      await judgeConversion('standard output', input, options, requests.map(withoutGateway).filter(canSend), target);
    },
  );
});

describe.each([
  ['as written', (objects) => objects],
  [
    'rewritten',
    (objects) =>
      applied(
        stream(objects),
        convert(stream(objects), {
          ...asTraefik,
          to: 'traefik',
          settings: { exposure: 'public', traefik: { class: 'traefik' } },
        }).objects,
      ),
  ],
])('what trace cannot show, %s', (form, write) => {
  test('credentials, a rate limit and CORS', async () => {
    const { ask, clientCertificate } = await serve(server, write(story('guards').objects));
    const status = async (url, request) => (await ask({ url, ...request })).status;
    expect(
      await status('https://shop.example.com/staff', { headers: { authorization: `Basic ${btoa('ada:wrong')}` } }),
    ).toBe(401);
    expect(
      (await ask({ url: 'https://shop.example.com/account', headers: { cookie: 'a=b', 'x-user': 'root' } })).echo
        .headers['x-user'],
    ).toBe('ada');
    expect(await status('https://mutual.example.com/', { certificate: clientCertificate })).toBe(200);
    expect(await status('https://shop.example.com/', { headers: { host: 'mutual.example.com' } })).toBe(421);
    const statuses = [];
    for (let sent = 0; sent < 4; sent++) statuses.push(await status('https://shop.example.com/limited'));
    expect(statuses).toEqual([200, 200, 429, 429]);
    const allowed = async (origin) =>
      (await ask({ url: 'https://shop.example.com/cors', headers: { origin } })).headers['access-control-allow-origin'];
    expect([await allowed('https://app.example.com'), await allowed('https://evil.test')]).toEqual([
      'https://app.example.com',
      undefined,
    ]);
  });

  test('a missing Secret of passwords lets requests through only where routeshift did not write the rule', async () => {
    const { ask } = await serve(server, write(story('guards').objects), { without: 'users' });
    expect(!!(await ask({ url: 'https://shop.example.com/staff' })).echo).toBe(form === 'as written');
  });

  test('what comes before a login', async () => {
    const { ask } = await serve(server, write(story('sequence').objects));
    const get = (path, headers) => ask({ url: `https://shop.example.com${path}`, headers });
    const login = { authorization: goodLogin };
    expect((await get('/forged', { ...login, 'x-user': 'root' })).echo.headers['x-user']).toBe('ada');
    expect((await get('/admins', login)).status).toBe(403);
    expect((await get('/inner/a', login)).echo.headers['x-asked']).toBe('/a');
    expect(await get('/sign-in')).toMatchObject({ status: 401, echo: { service: 'two', path: '/start' } });
  });

  test('passwords in another namespace', async () => {
    const objects = structuredClone(story('guards').objects);
    const named = objects
      .flatMap(({ spec }) => [...(spec.routes ?? []), spec.chain ?? {}])
      .flatMap(({ middlewares = [] }) => middlewares);
    for (const staff of [...named, ...objects.map(({ metadata }) => metadata)].filter(({ name }) => name === 'staff'))
      staff.namespace = 'blog';
    const { ask } = await serve(server, write(objects), {
      flags: ['--providers.kubernetescrd.allowCrossNamespace=true'],
    });
    const status = async (headers) => (await ask({ url: 'https://shop.example.com/staff', headers })).status;
    expect([await status({}), await status({ authorization: goodLogin })]).toEqual([401, 200]);
  });

  test('mirrors, cookies and HTTP/2', async () => {
    const { ask, reached } = await serve(server, write(story('services').objects));
    expect((await ask({ url: 'http://shop.example.com/sticky' })).headers['set-cookie'][0]).toMatch(
      /^cart=.*Max-Age=60/,
    );
    expect((await ask({ url: 'http://shop.example.com/h2c' })).echo.version).toBe('2.0');
    await ask({ url: 'http://shop.example.com/mirrored' });
    // A copy of a Service has its name first.
    await expect
      .poll(() =>
        reached
          .slice(-2)
          .map((name) => name.split('-')[0])
          .sort(),
      )
      .toEqual(['one', 'two']);
  });
});

test('no route serves before the exposure is decided', async () => {
  const input = stream(story('guards').objects);
  const { objects } = convert(
    stream(applied(input, convert(input, { to: 'envoy-gateway', settings: { exposure: 'public' } }).objects)),
    { to: 'traefik' },
  );
  expect(objects.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['HTTPRoute', 'IngressRoute']));
  const { ask, clientCertificate: certificate } = await serve(server, applied(input, objects));
  for (const host of ['shop', 'mutual'])
    expect((await ask({ url: `https://${host}.example.com/`, certificate })).status).toBe(404);
});
