import type { Dialect } from '../src/kit/dialect.ts';
import { agic } from './agic/index.ts';
import { awsAlb } from './aws-alb/index.ts';
import { azure } from './azure/index.ts';
import { envoyGateway } from './envoy-gateway/index.ts';
import { gateway } from './gateway/index.ts';
import { gke } from './gke/index.ts';
import { gkeIngress } from './gke-ingress/index.ts';
import { ingress } from './ingress/index.ts';
import { ingressNginx } from './ingress-nginx/index.ts';
import { istio } from './istio/index.ts';
import { ncp } from './ncp/index.ts';
import { openshift } from './openshift/index.ts';
import { traefik } from './traefik/index.ts';

/** Adding a dialect is a folder beside this file, and a line here. */
export const dialects: readonly Dialect[] = [
  openshift,
  ncp,
  gke,
  azure,
  gateway,
  ingress,
  ingressNginx,
  gkeIngress,
  envoyGateway,
  agic,
  istio,
  traefik,
  awsAlb,
];
