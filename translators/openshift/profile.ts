import type { Profile } from '../../src/kit/dialect.ts';
import type { Balancer } from '../../src/kit/ir.ts';
import { byHost, byPathLength, noNormalisation, passthroughFirst } from '../../src/kit/matching.ts';
import { vocabulary } from './annotations.ts';
import { mostHeaderActions, reservedHeaders } from './header-actions.ts';
import { mostTargets, pathSyntax } from './read-route.ts';
import { literalInRegex } from './rewrite.ts';
import { servingRouter } from './routers.ts';
import { defaultTraits, table } from './table.ts';

const profile: Profile = {
  title: 'OpenShift',
  vocabularies: [vocabulary],
  balancers: 'one',
  ports: 'standard',
  hosts: { wildcard: 'one-label', any: false },
  paths: {
    normalisation: noNormalisation,
    exact: false,
    prefix: true,
    directory: true,
    regex: false,
    // The router takes a path of slashes alone for `/`.
    syntax: new RegExp(`^(?!//+$)${pathSyntax.source}`),
  },
  conditions: { method: false, header: false, query: false, regex: false },
  ranking: [passthroughFirst, byHost, byPathLength],
  rewrites: {
    prefix: 'text',
    full: true,
    regex: false,
    host: true,
    syntax: /^\/[^\s\\]*$/,
    stripSyntax: literalInRegex,
  },
  redirects: { scope: 'upgrade', statuses: [302], port: false },
  headers: {
    add: false,
    copies: true,
    emptyValues: false,
    perBackend: false,
    most: mostHeaderActions,
    // Strict-Transport-Security has an annotation of its own.
    forbiddenNames: { requestHeaders: reservedHeaders, responseHeaders: /^(?:cookie|set-cookie|proxy)$/i },
  },
  actions: ['passthrough', 'error', 'no-route'],
  httpsOnly: true,
  backends: {
    most: mostTargets,
    ports: ['portName', 'podPort', 'all'],
    otherNamespaces: false,
    multiCluster: false,
    externalNames: false,
    withoutPods: true,
    tls: 'verified',
    protocols: ['http2', 'grpc'],
  },
  rows: table,
  defaults: defaultTraits,
};

/** Routers stay apart, since the labels of each Route go on selecting its own. */
export function profileFor(balancer: Balancer | undefined): Profile {
  return servingRouter.find(balancer?.extras) ? { ...profile, balancers: 'many' } : profile;
}
