// The policies of a backend's own pods stay, but a new load balancer has another identity in the mesh, or none.

import { type Balancer, backendsOf, type Endpoint, type Guard, type Rule } from '../../../src/kit/ir.ts';
import { type Bundle, type Manifest, peek, qualifiedName } from '../../../src/kit/manifests.ts';
import { withGuards } from '../../../src/kit/matching.ts';
import { security } from '../api.ts';
import { hasLabels, type Proxies, some, soundsLikeGateway, type Truth, truth } from '../proxies.ts';
import { reaches, selectorOf, targetsOf } from './attachment.ts';
import { type Authorization, type Clause, isOfIdentity, keys, readAuthorization, type Test } from './authorization.ts';
import { enforce } from './enforce.ts';
import { matchesValue } from './request-tests.ts';

interface Identity {
  readonly namespace: string;
  readonly account: string;
}

/** Istio names the service account of a Gateway's pods after the Gateway and its class. */
export const identityOf = ({ namespace, gatewayName, className }: Proxies): Identity => ({
  namespace: namespace || 'default',
  account: `${gatewayName}-${className}`,
});

export const principalOf = ({ namespace, account }: Identity) => `cluster.local/ns/${namespace}/sa/${account}`;

function takes(key: string, value: string, identity: Identity, home: string): boolean {
  const { namespace, account } = identity;
  if (key === 'source.namespace') return matchesValue(value, namespace);
  if (key === 'source.serviceAccount')
    return `${namespace}/${account}` === (value.includes('/') ? value : `${home}/${value}`);
  // Any trust domain may be the mesh's.
  return (
    key !== 'source.principal' || matchesValue(value.replace(/^[^/*]+\//, 'cluster.local/'), principalOf(identity))
  );
}

/** For pods that others deploy, whatever sounds like a gateway's may be theirs. */
function identitiesIn(value: string, proxies: Proxies): Identity[] {
  if (proxies.gatewayName) return [identityOf(proxies)];
  const named = value.replaceAll('*', '').split('/').filter(soundsLikeGateway);
  const namespaces = [...proxies.pods.map(({ namespace }) => namespace), ...(proxies.showsNamespace ? [] : named)];
  const accounts = [...named, ...(proxies.accounts ?? []), 'istio-ingressgateway-service-account'];
  return namespaces.flatMap((namespace) => accounts.map((account) => ({ namespace, account })));
}

const anyone: Identity = { namespace: '?', account: '?' };

/** Whether a test sets the gateway apart from the rest of the mesh. */
function namesGateway(test: Test, proxies: Proxies, home: string): boolean {
  const isOwn = (value: string) =>
    !takes(test.key, value, anyone, home) &&
    identitiesIn(value, proxies).some((identity) => takes(test.key, value, identity, home));
  return isOfIdentity(test) && test.values.some(isOwn);
}

const homeOf = ({ object }: Authorization) => object.manifest.namespace || 'default';

function podPolicies(bundle: Bundle, proxies: Proxies): Authorization[] {
  return bundle
    .ofKind(security, 'AuthorizationPolicy')
    .filter((manifest) => targetsOf(manifest).length === 0 && reaches(manifest, proxies) !== 'yes')
    .flatMap((manifest) => peek(manifest, readAuthorization) ?? []);
}

function selectsBackend(policy: Manifest, { namespace, name, service }: Endpoint, { rootNamespaces }: Proxies): Truth {
  const isBeside = !namespace || !policy.namespace || policy.namespace === namespace;
  if (service?.externalName || !(isBeside || rootNamespaces.includes(policy.namespace))) return 'no';
  const wanted = selectorOf(policy);
  if (service?.workload) return truth(hasLabels(service.workload.labels, wanted));
  const known = service?.selector ?? {};
  if (!hasLabels({ ...wanted, ...known }, wanted)) return 'no';
  return hasLabels(known, wanted) || Object.values(wanted).includes(name) ? 'yes' : 'maybe';
}

function podGuard({ object }: Authorization): Guard {
  const remedy =
    "It tells the old gateway by its identity. Make it refuse the new load balancer's requests too, and then waive this.";
  const name = `AuthorizationPolicy ${qualifiedName(object.manifest)} on the backend's pods`;
  return { kind: 'opaque', origin: object, vocabulary: 'istio-route', name, value: null, remedy };
}

/** Whether the pod tests a request as the gateway would. */
const isPlain = ({ request, client }: Clause) =>
  client.length === 1 && request.every(({ key }) => key === keys.path || key === keys.method || key === keys.host);
const isPassedOn = ({ rewrite, handler: { action } }: Rule) => !rewrite && action.kind === 'forward' && !action.host;

/** Puts on a gateway's rules what their backends refuse only because it comes from that gateway. */
export function withBackendRefusals(balancer: Balancer, proxies: Proxies, bundle: Bundle): Balancer {
  return podPolicies(bundle, proxies).reduce((held, policy) => {
    const refuses = (test: Test) =>
      test.isNegated === (policy.action === 'ALLOW') && namesGateway(test, proxies, homeOf(policy));
    const clauses = policy.clauses.filter(({ client }) => client.some(refuses));
    if (clauses.length === 0) return held;
    const reach = ({ handler }: Rule) =>
      some(backendsOf(handler.action).map((backend) => selectsBackend(policy.object.manifest, backend, proxies)));
    const isCarried = (rule: Rule) =>
      policy.action === 'DENY' && clauses.every(isPlain) && isPassedOn(rule) && reach(rule) === 'yes';
    const guards = [podGuard(policy)];
    const closed = withGuards(held, (rule) => (reach(rule) === 'no' || isCarried(rule) ? [] : guards));
    const refusing = [{ ...policy, clauses: clauses.map((clause) => ({ ...clause, client: [] })) }];
    return enforce(closed, { refusing, allowing: [], tokens: [], guards: [] }, proxies, isCarried);
  }, balancer);
}

/** For a Gateway of Gateway API: the ALLOW policies of each backend that admits some of the mesh, but not that Gateway. */
export function policiesRefusing(proxies: Proxies, bundle: Bundle): (backend: Endpoint) => Manifest[] {
  const allowing = podPolicies(bundle, proxies).filter(({ action }) => action === 'ALLOW');
  const admits = (policy: Authorization) =>
    policy.clauses.some(({ client }) =>
      client
        .filter(isOfIdentity)
        .every(
          ({ key, values, isNegated }) =>
            values.some((value) => takes(key, value, identityOf(proxies), homeOf(policy))) !== isNegated,
        ),
    );
  return (backend) => {
    const own = allowing.filter(({ object }) => selectsBackend(object.manifest, backend, proxies) === 'yes');
    return own.some(admits) ? [] : own.flatMap(({ object, clauses }) => (clauses.length > 0 ? object.manifest : []));
  };
}
