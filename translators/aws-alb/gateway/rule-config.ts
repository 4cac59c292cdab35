// A ListenerRuleConfiguration: what an ALB's rule can do and a route's cannot.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/gateway/routeutils/route_rule_action.go

import * as z from 'zod';
import { asObject } from '../../../src/kit/base.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import type { FilterEffect } from '../../shared/gateway/hooks.ts';
import { fixedResponse, isFixedStatus, loginGuard, logins, tokenGuard } from '../actions.ts';
import { extras } from '../vocabulary.ts';

const text = z.string();

const session = {
  scope: text.optional(),
  authenticationRequestExtraParams: z.record(text, text).optional(),
  onUnauthenticatedRequest: z.enum(['deny', 'allow', 'authenticate']).optional(),
  sessionCookieName: text.optional(),
  sessionTimeout: z.int().min(1).max(604_800).optional(),
};

const loginShapes = {
  'authenticate-cognito': z.strictObject({
    userPoolArn: text,
    userPoolClientId: text,
    userPoolDomain: text,
    ...session,
  }),
  'authenticate-oidc': z.strictObject({
    issuer: text,
    authorizationEndpoint: text,
    tokenEndpoint: text,
    userInfoEndpoint: text,
    secret: z.strictObject({ name: text }),
    useExistingClientSecret: z.boolean().optional(),
    ...session,
  }),
};

const claim = z.strictObject({
  format: z.enum(['single-string', 'string-array', 'space-separated-values']),
  name: text,
  values: z.array(text).min(1),
});
const tokenShape = z.strictObject({ issuer: text, jwksEndpoint: text, additionalClaims: z.array(claim).optional() });

const types = [
  'forward',
  'fixed-response',
  'redirect',
  'authenticate-cognito',
  'authenticate-oidc',
  'jwt-validation',
] as const;

function readAction(action: Field): FilterEffect {
  const type = action.get('type').oneOf(types) ?? action.get('type').missing();
  const body = (key: string) => (action.get(key).present ? action.get(key) : action.get(key).missing());
  if (type === 'forward') {
    const sticky = body('forwardConfig').get('targetGroupStickinessConfig');
    const seconds = sticky.get('durationSeconds').integer(1, 604_800) ?? 3600;
    return { extras: extras.groupStickiness.of(sticky.get('enabled').boolean() ? seconds : undefined, action) };
  }
  if (type === 'redirect')
    return { extras: extras.redirectQuery.of(body('redirectConfig').get('query').string() ?? '#{query}', action) };
  if (type === 'fixed-response') {
    const response = body('fixedResponseConfig');
    const status = response.get('statusCode').integer() ?? response.get('statusCode').missing();
    if (!isFixedStatus(status)) response.get('statusCode').invalid('expected 2XX, 4XX or 5XX');
    return fixedResponse(
      status,
      response.get('messageBody').string() ?? '',
      response.get('contentType').string(),
      action,
    );
  }
  const config = body(type === 'jwt-validation' ? 'jwtValidationConfig' : logins[type].key);
  config.read<unknown>(type === 'jwt-validation' ? tokenShape : loginShapes[type]);
  const written = asObject(config.shown);
  return { guards: [type === 'jwt-validation' ? tokenGuard(written, action) : loginGuard(type, written, action)] };
}

function readCondition(condition: Field) {
  if (!condition.get('field').oneOf(['source-ip'])) condition.get('field').missing();
  const [list, indexes] = [condition.at('sourceIPConfig', 'values'), condition.get('matchIndexes')];
  const values = list.strings();
  if (values.length === 0) list.missing();
  const matchIndexes = indexes.present ? indexes.list((index) => index.integer() ?? index.missing()) : undefined;
  return extras.sourceIp.of({ values, matchIndexes }, condition);
}

export function readRuleConfig(spec: Field): FilterEffect {
  const effects = spec.get('actions').list(readAction);
  const guards = effects.flatMap((effect) => effect.guards ?? []);
  if (guards.length > 1 || effects.length > guards.length + 1)
    spec.get('actions').invalid('expected at most one login, and one other action');
  const tags = spec.get('tags');
  return {
    guards,
    action: effects.find(({ action }) => action)?.action,
    extras: [
      ...effects.flatMap((effect) => effect.extras ?? []),
      ...spec.get('conditions').list(readCondition).flat(),
      ...extras.ruleTags.of(tags.present ? tags.stringMap() : undefined, tags),
    ],
  };
}
