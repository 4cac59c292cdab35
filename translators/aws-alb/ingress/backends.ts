// What an Ingress and a Service say of a target group, and of the login before it.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/model_build_target_group.go

import type { JsonObject } from '../../../src/kit/base.ts';
import type { Backend, Guard } from '../../../src/kit/ir.ts';
import { peek } from '../../../src/kit/manifests.ts';
import { loginGuard, tokenGuard } from '../actions.ts';
import { type Config, reject, type Setting } from '../config.ts';
import { Annotations } from './annotations.ts';
import { changed, entriesOf, type Group, type Member, valuesOf } from './group.ts';
import * as schemas from './schemas.ts';

export function annotationsFor({ annotations }: Member, backend: Backend | undefined): Annotations {
  const service = backend?.service?.object?.manifest;
  return annotations.under(service && peek(service, Annotations.of));
}

function healthConfig(annotations: Annotations): Setting | undefined {
  const protocol = annotations.text('healthcheck-protocol');
  if (protocol && !/^HTTPS?$/.test(protocol.value))
    reject(protocol.origin, "A health check's protocol is HTTP or HTTPS.");
  const written = valuesOf([
    ['healthCheckPath', annotations.text('healthcheck-path')],
    ['healthCheckPort', annotations.text('healthcheck-port')],
    ['healthCheckProtocol', protocol],
    ['healthCheckInterval', annotations.integer('healthcheck-interval-seconds')],
    ['healthCheckTimeout', annotations.integer('healthcheck-timeout-seconds')],
    ['healthyThresholdCount', annotations.integer('healthy-threshold-count')],
    ['unhealthyThresholdCount', annotations.integer('unhealthy-threshold-count')],
    ['matcher', changed(annotations.text('success-codes'), (codes) => ({ httpCode: codes, grpcCode: codes }))],
  ]);
  const [first] = written.values();
  return changed(first, () => Object.fromEntries(Array.from(written, ([key, { value }]) => [key, value])));
}

export function targetConfig(group: Group, member: Member, backend: Backend): Config {
  const annotations = annotationsFor(member, backend);
  const type = group.either(member, 'targetType', annotations.text('target-type'));
  if (type && type.value !== 'ip' && type.value !== 'instance') reject(type.origin, 'A target type is ip or instance.');
  const fields = valuesOf([
    ['targetType', type],
    ['protocol', annotations.text('backend-protocol')],
    ['protocolVersion', annotations.text('backend-protocol-version')],
    ['healthCheckConfig', healthConfig(annotations)],
    ['nodeSelector', changed(annotations.map('target-node-labels'), (matchLabels) => ({ matchLabels }))],
    ['targetControlPort', annotations.integer('target-control-port')],
    ['enableMultiCluster', annotations.flag('multi-cluster-target-group')],
    ['tags', annotations.map('tags')],
  ]);
  return { fields, attributes: valuesOf(entriesOf(annotations.map('target-group-attributes'))) };
}

function readLogin(annotations: Annotations): Guard[] {
  const type = annotations.text('auth-type');
  if (!type || type.value === 'none') return [];
  if (type.value !== 'cognito' && type.value !== 'oidc') reject(type.origin, 'An auth-type is none, cognito or oidc.');
  const schema = type.value === 'oidc' ? schemas.oidc : schemas.cognito;
  const provider = annotations.json<JsonObject>(`auth-idp-${type.value}`, schema);
  const stranger = annotations.text('auth-on-unauthenticated-request');
  if (stranger && !/^(?:authenticate|allow|deny)$/.test(stranger.value))
    reject(stranger.origin, 'The value is not authenticate, allow or deny.');
  const config = {
    ...(provider ?? reject(type.origin, 'The login has no auth-idp annotation.')).value,
    onUnauthenticatedRequest: stranger?.value,
    scope: annotations.text('auth-scope')?.value,
    sessionCookieName: annotations.text('auth-session-cookie')?.value,
    sessionTimeout: annotations.integer('auth-session-timeout')?.value,
  };
  return [loginGuard(`authenticate-${type.value}`, config, type.origin)];
}

/** A Service has a say only where it is the rule's one backend. */
export function loginGuards(member: Member, backends: readonly Backend[]): Guard[] {
  const login = readLogin(annotationsFor(member, backends.length === 1 ? backends[0] : undefined));
  const token = member.annotations.json('jwt-validation', schemas.jwt);
  if (token && login.length > 0) reject(token.origin, 'A rule has a login or a token check, not both.');
  return token ? [tokenGuard(token.value, token.origin)] : login;
}
