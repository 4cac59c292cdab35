// The defaults are those of the controller's two model_build_target_group.go, and the limits those of CreateTargetGroup.
import { describe, expect, test } from 'vitest';
import { check, convert } from '../../src/index.ts';
import { edge, httpRoute, ingress, object } from '../support/ingresses.ts';
import { blockers, codes, ofKind, stream } from '../support/manifests.ts';

const ports = [
  { name: 'http', port: 80, targetPort: 8080, nodePort: 30080 },
  { name: 'admin', port: 81, targetPort: 9090, nodePort: 30090 },
  { name: 'named', port: 82, targetPort: 'metrics' },
];
const web = object('v1', 'Service', 'web', { type: 'NodePort', selector: { app: 'web' }, ports });
const prefixed = (annotations) =>
  Object.fromEntries(Object.entries(annotations).map(([key, value]) => [`alb.ingress.kubernetes.io/${key}`, value]));

const onIngress = (annotations, service = web) => [
  ingress('web', { className: 'alb', annotations: prefixed({ scheme: 'internet-facing', ...annotations }) }),
  service,
];
const onGateway = (healthCheckConfig) => [
  edge('aws-alb'),
  httpRoute('web'),
  web,
  object('gateway.k8s.aws/v1', 'TargetGroupConfiguration', 'web', {
    targetReference: { name: 'web' },
    defaultConfiguration: { targetType: 'ip', healthCheckConfig },
  }),
];

const converted = (manifests, to, settings = {}) =>
  convert(stream(manifests), { to, settings: { exposure: 'public', ...settings } });
const writtenIn = ({ objects }) =>
  ofKind(objects, 'TargetGroupConfiguration')[0].spec.defaultConfiguration.healthCheckConfig;

describe('reading', () => {
  const onGke = (manifests) => ofKind(converted(manifests, 'gke').objects, 'HealthCheckPolicy')[0].spec.default;

  test.each([
    ['an Ingress', onIngress({ 'healthcheck-path': '/up' }), 2],
    ['a Gateway', onGateway({ healthCheckPath: '/up' }), 3],
  ])('the defaults of %s fill in what is not written', (_, manifests, count) => {
    expect(onGke(manifests)).toMatchObject({
      checkIntervalSec: 15,
      timeoutSec: 5,
      healthyThreshold: count,
      unhealthyThreshold: count,
      config: { type: 'HTTP', httpHealthCheck: { requestPath: '/up' } },
    });
  });

  test('the default check goes to no other platform', () => {
    expect(onGke(onIngress({})).config.type).toBe('TCP');
  });

  test.each([
    ['traffic-port', undefined],
    ['admin', 9090],
    ['30090', 9090],
    ['9091', 9091],
  ])('the port %s is %s on the pod', (written, port) => {
    expect(onGke(onIngress({ 'healthcheck-port': written })).config.httpHealthCheck.port).toBe(port);
  });

  test("the protocol is the backend's, unless it is written", () => {
    const secure = { 'backend-protocol': 'HTTPS', 'healthcheck-path': '/up' };
    const protocolOf = (annotations) => writtenIn(converted(onIngress(annotations), 'aws-alb')).healthCheckProtocol;
    expect([secure, { ...secure, 'healthcheck-protocol': 'HTTP' }].map(protocolOf)).toEqual(['HTTPS', 'HTTP']);
  });

  test("a Service's annotation wins over its Ingress's", () => {
    const own = { ...web, metadata: { ...web.metadata, annotations: prefixed({ 'healthcheck-path': '/own' }) } };
    expect(onGke(onIngress({ 'healthcheck-path': '/up' }, own)).config.httpHealthCheck.requestPath).toBe('/own');
  });

  test.each([
    ['a status above 499', onIngress({ 'success-codes': '200-599' })],
    ['a code that is no status', onIngress({ 'success-codes': 'ok' })],
    ['an interval below 5 seconds', onIngress({ 'healthcheck-interval-seconds': '4' })],
    ['a timeout above 120 seconds', onGateway({ healthCheckTimeout: 121, healthCheckInterval: 300 })],
    ['a count of one', onIngress({ 'healthy-threshold-count': '1' })],
    ['TCP on an Ingress', onIngress({ 'healthcheck-protocol': 'TCP' })],
    ['TCP on a Gateway', onGateway({ healthCheckProtocol: 'TCP' })],
    ['a port that the Service lacks', onIngress({ 'healthcheck-port': 'status' })],
    ['a named targetPort of ip targets', onGateway({ healthCheckPort: 'named' })],
  ])('%s stops the load balancer', (_, manifests) => {
    expect(blockers(check(stream(manifests)))).toEqual(['load-balancer-rejected']);
  });

  test.each([
    ['the widest statuses', onIngress({ 'success-codes': '200-499' })],
    [
      'the limits themselves',
      onGateway({ healthCheckInterval: 300, healthCheckTimeout: 120, healthyThresholdCount: 10 }),
    ],
    ['a named targetPort of instances', onIngress({ 'target-type': 'instance', 'healthcheck-port': 'named' })],
    ['a name, with no Service to look it up in', onIngress({ 'healthcheck-port': 'status' }, [])],
  ])('%s does not', (_, manifests) => {
    expect(blockers(check(stream(manifests)))).toEqual([]);
  });
});

describe('writing', () => {
  const pods = (readinessProbe) =>
    object('apps/v1', 'Deployment', 'web', {
      template: { metadata: { labels: { app: 'web' } }, spec: { containers: [{ name: 'web', readinessProbe }] } },
    });
  const fromNginx = (...more) => [ingress('web', { className: 'nginx' }), web, ...more];
  const fromGke = (own) => [
    edge('gke-l7-global-external-managed'),
    httpRoute('web'),
    web,
    object('networking.gke.io/v1', 'HealthCheckPolicy', 'web', {
      targetRef: { group: '', kind: 'Service', name: 'web' },
      default: { config: { type: 'HTTP', httpHealthCheck: { requestPath: '/up' } }, ...own },
    }),
  ];

  test("an Ingress's check keeps the Ingress's defaults on a Gateway", () => {
    expect(writtenIn(converted(onIngress({ 'healthcheck-path': '/up' }), 'aws-alb'))).toEqual({
      healthCheckProtocol: 'HTTP',
      healthCheckPath: '/up',
      healthCheckInterval: 15,
      healthCheckTimeout: 5,
      healthyThresholdCount: 2,
      unhealthyThresholdCount: 2,
      matcher: { httpCode: '200' },
    });
  });

  test.each([
    [{ 'healthcheck-interval-seconds': '20' }, '/AWS.ALB/healthcheck', '12'],
    [{ 'healthcheck-path': '/grpc.health.v1.Health/Check', 'success-codes': '0' }, '/grpc.health.v1.Health/Check', '0'],
  ])('a gRPC check has a method and a gRPC code: %j', (annotations, path, grpcCode) => {
    const grpc = { 'backend-protocol-version': 'GRPC', 'listen-ports': '[{"HTTPS":443}]', ...annotations };
    const { healthCheckPath, matcher } = writtenIn(converted(onIngress(grpc), 'aws-alb'));
    expect([healthCheckPath, matcher]).toEqual([path, { grpcCode }]);
  });

  test('with no check and no probe, any answer below 500 passes', () => {
    const written = writtenIn(converted(fromNginx(), 'aws-alb'));
    expect(written).toMatchObject({ healthCheckPath: '/', matcher: { httpCode: '200-499' } });
  });

  test('the readiness probe stands in, on its own port unless the targets are instances', () => {
    const probed = fromNginx(pods({ httpGet: { path: '/ready', port: 9090 } }));
    expect(writtenIn(converted(probed, 'aws-alb'))).toMatchObject({
      healthCheckPath: '/ready',
      healthCheckPort: '9090',
      matcher: { httpCode: '200-399' },
    });
    const onNodes = writtenIn(converted(probed, 'aws-alb', { 'aws-alb': { targetType: 'instance' } }));
    expect([onNodes.healthCheckPath, onNodes.healthCheckPort]).toEqual(['/', undefined]);
  });

  test("another platform's check is brought within the limits, and a finding says so", () => {
    const tight = { checkIntervalSec: 1, timeoutSec: 1, healthyThreshold: 1, unhealthyThreshold: 1 };
    const conversion = converted(fromGke(tight), 'aws-alb');
    expect(writtenIn(conversion)).toMatchObject({
      healthCheckInterval: 5,
      healthCheckTimeout: 2,
      healthyThresholdCount: 2,
      unhealthyThresholdCount: 2,
    });
    expect(codes(conversion.report)).toContain('setting-approximated');
  });

  test('the interval stays above the timeout', () => {
    const written = writtenIn(converted(fromGke({ checkIntervalSec: 10, timeoutSec: 10 }), 'aws-alb'));
    expect(written).toMatchObject({ healthCheckInterval: 11, healthCheckTimeout: 10 });
  });
});
