import { unique } from '../base/collections.ts';
import { describeEndpoint } from '../ir/endpoints.ts';
import { type Backend, type Handler, isUsable } from '../ir/model.ts';
import { fitReach } from './fit-reach.ts';
import type { Fitting } from './fitting.ts';

function hasPort(backend: Backend, { profile }: Fitting): boolean {
  return profile.backends.ports.some((way) => way === 'all' || backend[way] !== undefined);
}

function withNewAuthority(backend: Backend, fitting: Fitting): Backend {
  const { tls } = backend;
  const authority = fitting.context.newAuthorityOf?.(backend);
  if (!tls?.verify || !authority) return backend;
  fitting.report('authority-replaced', tls.origin, { detail: describeEndpoint(backend) });
  return { ...backend, tls: { ...tls, verify: { ...tls.verify, authorities: [authority] } } };
}

/** The backend with the TLS that the target can give it; nothing if that is less, and not waived. */
function fitTls(backend: Backend, handler: Handler, fitting: Fitting): Backend | undefined {
  const { tls } = backend;
  if (!tls) return backend;
  const { title, backends: can } = fitting.profile;
  const lacks =
    can.tls === 'none'
      ? 'speak TLS to a backend'
      : can.tls === 'unverified' && tls.verify && "check a backend's certificate";
  const refusal = lacks ? { cause: `${title} cannot ${lacks}.` } : fitting.target.refusesTls?.(backend);
  if (!refusal) return withNewAuthority(backend, fitting);
  const note = { detail: describeEndpoint(backend), ...refusal };
  if (fitting.reportAndMustClose('backend-tls-closed', handler.origin, note)) return undefined;
  return lacks ? { ...backend, tls: can.tls === 'none' ? undefined : { ...tls, verify: undefined } } : backend;
}

function fitKind(backend: Backend, handler: Handler, fitting: Fitting): Backend {
  const { title, backends: can } = fitting.profile;
  const lacks = (cause: string) =>
    fitting.report('backend-unsupported', handler.origin, { cause, detail: describeEndpoint(backend) });
  let fitted = backend;
  if (backend.multiCluster && !can.multiCluster) {
    lacks(`${title} has no multi-cluster backends, so the Service of that name in one cluster stands in.`);
    fitted = { ...fitted, multiCluster: false };
  }
  if (can.multiCluster === 'only' && !backend.multiCluster)
    fitted = { ...fitted, multiCluster: true, joinsFleet: true };
  if (backend.protocol && !can.protocols.includes(backend.protocol)) {
    const protocol = can.protocols.includes('http2') ? 'http2' : undefined;
    if (!protocol)
      lacks(`${title} cannot be told to speak ${backend.protocol === 'grpc' ? 'gRPC' : 'HTTP/2'} to a backend.`);
    fitted = { ...fitted, protocol };
  }
  return fitted;
}

/** The backends as the target can name them, and the namespace that the rule must live in; or why it must be closed. */
export function fitBackends(
  written: readonly Backend[],
  handler: Handler,
  fitting: Fitting,
): { backends: Backend[]; namespace: string } | 'unwritable' | 'unsafe' {
  const { title, backends: can } = fitting.profile;
  // A broken reference is left out, not mended: it may be one that the source did not permit.
  let backends = written.filter((backend) => !backend.broken && (backend.weight > 0 || hasPort(backend, fitting)));
  for (const backend of written)
    if (backend.weight === 0 && !backend.broken && !backends.includes(backend))
      fitting.report('setting-lost', backend.origin, {
        cause: 'A backend of weight 0 whose port is unknown is left out.',
      });
  const reached = backends.map((backend) => fitReach(backend, handler, fitting));
  if (backends.some((backend, index) => !reached[index] && isUsable(backend))) return 'unwritable';
  backends = reached.filter((backend) => backend !== undefined);
  const portless = backends.filter((backend) => !hasPort(backend, fitting));
  for (const backend of portless)
    fitting.report('service-port-unknown', backend.origin, { detail: describeEndpoint(backend) });
  if (backends.length > can.most) {
    const cause = `${title} takes ${can.most === 1 ? 'one backend' : `at most ${can.most} backends`} for a rule, so the heaviest get all requests.`;
    if (backends.filter(isUsable).length > can.most) fitting.report('backend-unsupported', handler.origin, { cause });
    else fitting.report('setting-lost', handler.origin, { cause: 'Backends of weight 0 are left out.' });
    const kept = backends.toSorted((a, b) => b.weight - a.weight).slice(0, can.most);
    backends = backends.filter((backend) => kept.includes(backend));
  }
  const secured = backends.flatMap((backend) => fitTls(fitKind(backend, handler, fitting), handler, fitting) ?? []);
  if (secured.length < backends.length) return 'unsafe';
  if (portless.length > 0) return 'unwritable';
  const [namespace = handler.app.namespace, ...others] = can.otherNamespaces
    ? []
    : unique(secured.map((backend) => backend.namespace));
  if (others.length > 0) {
    const cause = `${title} cannot split a rule between namespaces, so it is closed.`;
    fitting.report('backend-unsupported', handler.origin, { cause });
    return 'unwritable';
  }
  if (namespace !== handler.app.namespace)
    fitting.report('rule-moved', handler.origin, {
      cause: 'The target cannot reach a Service in another one.',
      detail: `to namespace ${namespace}`,
    });
  return { backends: secured, namespace };
}
