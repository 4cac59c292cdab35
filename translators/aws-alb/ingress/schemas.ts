// The annotations that hold JSON, with their keys in lower case.
// https://github.com/kubernetes-sigs/aws-load-balancer-controller/blob/v3.5.0/pkg/ingress/config_types.go
import * as z from 'zod';

const text = z.string().optional();
const texts = z.array(z.string()).default([]);
const port = z.int().min(1).max(65_535);

const targetGroup = z
  .object({
    targetgrouparn: text,
    targetgroupname: text,
    servicename: text,
    serviceport: z.union([z.string(), port]).optional(),
    weight: z.int().min(0).max(999).optional(),
  })
  .refine((group) => !(group.targetgrouparn ?? group.targetgroupname) !== !group.servicename)
  .refine(({ servicename, serviceport }) => !servicename || serviceport !== undefined);

const forward = z
  .object({
    targetgroups: z.array(targetGroup).min(1).max(5),
    targetgroupstickinessconfig: z
      .object({ enabled: z.boolean().optional(), durationseconds: z.int().optional() })
      .optional(),
  })
  .refine(({ targetgroups }) => targetgroups.length === 1 || targetgroups.every(({ weight }) => weight !== undefined));

const redirect = z.object({
  host: text,
  path: text,
  port: z
    .string()
    .regex(/^(?:#\{port\}|[1-9]\d{0,4})$/)
    .optional(),
  protocol: z.enum(['HTTP', 'HTTPS', '#{protocol}']).optional(),
  query: text,
  statuscode: z.enum(['HTTP_301', 'HTTP_302']),
});

export const action = z.discriminatedUnion('type', [
  z
    .object({
      type: z.literal('forward'),
      targetgrouparn: text,
      targetgroupname: text,
      forwardconfig: forward.optional(),
    })
    .refine((one) => !(one.targetgrouparn ?? one.targetgroupname) !== !one.forwardconfig),
  z.object({ type: z.literal('redirect'), redirectconfig: redirect }),
  z.object({
    type: z.literal('fixed-response'),
    fixedresponseconfig: z.object({
      contenttype: text,
      messagebody: text,
      statuscode: z.string().regex(/^[245]\d\d$/),
    }),
  }),
]);

export type ActionConfig = z.infer<typeof action>;
export type RedirectConfig = z.infer<typeof redirect>;

const either = { values: texts, regexvalues: texts };
const isOneKind = ({ values, regexvalues }: { values: string[]; regexvalues: string[] }) =>
  !values.length !== !regexvalues.length;
const listed = z.object({ values: z.array(z.string()).min(1) });
const pairs = z.array(z.object({ key: text, value: z.string().min(1) })).min(1);

const condition = z.discriminatedUnion('field', [
  z.object({ field: z.literal('host-header'), hostheaderconfig: z.object(either).refine(isOneKind) }),
  z.object({ field: z.literal('path-pattern'), pathpatternconfig: z.object(either).refine(isOneKind) }),
  z.object({
    field: z.literal('http-header'),
    httpheaderconfig: z
      .object({ httpheadername: z.string().regex(/^[-\w!#$%&'+.^`|~]+$/), ...either })
      .refine(isOneKind),
  }),
  z.object({ field: z.literal('http-request-method'), httprequestmethodconfig: listed }),
  z.object({ field: z.literal('query-string'), querystringconfig: z.object({ values: pairs }) }),
  z.object({ field: z.literal('source-ip'), sourceipconfig: listed }),
]);

export const conditions = z.array(condition);
export type ConditionConfig = z.infer<typeof condition>;

const rewrites = z.object({ rewrites: z.tuple([z.object({ regex: z.string(), replace: z.string().default('') })]) });

export const transforms = z.array(
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('url-rewrite'), urlrewriteconfig: rewrites }),
    z.object({ type: z.literal('host-header-rewrite'), hostheaderrewriteconfig: rewrites }),
  ]),
);

export const listenPorts = z.array(z.strictObject({ HTTP: port.optional(), HTTPS: port.optional() })).min(1);

export const mutualAuthentication = z
  .array(
    z
      .object({
        port,
        mode: z.enum(['off', 'passthrough', 'verify']),
        truststore: text,
        ignoreclientcertificateexpiry: z.boolean().optional(),
        advertisetruststorecanames: z.enum(['on', 'off']).optional(),
      })
      .refine(({ mode, truststore, ignoreclientcertificateexpiry, advertisetruststorecanames }) =>
        mode === 'verify'
          ? !!truststore
          : !truststore && (ignoreclientcertificateexpiry ?? advertisetruststorecanames) === undefined,
      ),
  )
  .min(1);

const needed = z.string().min(1);
const extraParams = z.record(z.string(), z.string()).optional();

// These three come out in a ListenerRuleConfiguration's terms.

export const cognito = z
  .object({
    userpoolarn: needed,
    userpoolclientid: needed,
    userpooldomain: needed,
    authenticationrequestextraparams: extraParams,
  })
  .transform((config) => ({
    userPoolArn: config.userpoolarn,
    userPoolClientId: config.userpoolclientid,
    userPoolDomain: config.userpooldomain,
    authenticationRequestExtraParams: config.authenticationrequestextraparams,
  }));

export const oidc = z
  .object({
    issuer: needed,
    authorizationendpoint: needed,
    tokenendpoint: needed,
    userinfoendpoint: needed,
    secretname: needed,
    authenticationrequestextraparams: extraParams,
  })
  .transform((config) => ({
    issuer: config.issuer,
    authorizationEndpoint: config.authorizationendpoint,
    tokenEndpoint: config.tokenendpoint,
    userInfoEndpoint: config.userinfoendpoint,
    secret: { name: config.secretname },
    authenticationRequestExtraParams: config.authenticationrequestextraparams,
  }));

const claim = z.object({
  format: z.enum(['single-string', 'string-array', 'space-separated-values']),
  name: needed,
  values: z.array(z.string()).min(1).max(10),
});

export const jwt = z
  .object({ issuer: needed, jwksendpoint: needed, additionalclaims: z.array(claim).optional() })
  .transform(({ issuer, jwksendpoint, additionalclaims }) => ({
    issuer,
    jwksEndpoint: jwksendpoint,
    additionalClaims: additionalclaims,
  }));
