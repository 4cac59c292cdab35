// The fields of a VirtualService's route that are traits. They are only read.

import * as z from 'zod';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import { type Endpoint, type TraitValues, written } from '../../../src/kit/ir.ts';
import type { Field } from '../../../src/kit/manifests.ts';
import { goDuration, Section, type TwoWay } from '../../../src/kit/tables.ts';
import { reference } from '../api.ts';
import { readStringMatch } from './matches.ts';

export interface RouteScope {
  readonly context: LiftContext;
  /** The route's own field, or else that of the root which delegates to it. */
  member(key: string): Field;
  endpoint(destination: Field): Endpoint;
}

export function reportUnmodelled(field: Field, cause: string, context: LiftContext): void {
  if (field.raw() !== undefined) context.report(inputFindings['field-not-carried'], field, { cause });
}

export const percentAt = (field: Field) => field.get('value').read(z.number().min(0).max(100));

/** A regex that is fixed text but for its escapes, anchors, and perhaps a first label that may be anything. */
const plainPattern = /^\^?(https?):\/\/(\.[*+]\\\.)?((?:[-a-z0-9]+\\?\.)*[-a-z0-9]+(?::\d+)?)\$?$/;

function readOrigin(field: Field, context: LiftContext): string[] {
  const { kind, value } = readStringMatch(field);
  // Envoy allows every origin if the match takes the text `*`.
  if (['', '*', '.*', '.+'].includes(value)) return ['*'];
  if (kind === 'exact') return [value];
  const [, scheme, wildcard, host] = (kind === 'regex' && plainPattern.exec(value)) || [];
  if (host) return [`${scheme}://${wildcard ? '*.' : ''}${host.replaceAll('\\', '')}`];
  const cause = 'It allows origins by a prefix or a regex. Pages there can no longer read responses.';
  context.report(inputFindings['field-not-carried'], field, { cause });
  return [];
}

const corsPolicy: TwoWay<RouteScope> = {
  carries: ['cors'],
  limits: 'An origin that is a prefix or a free regex is left out.',
  read(origin, { context }) {
    if (!origin.present) return undefined;
    origin.get('unmatchedPreflights').string();
    const [listed, older] = [origin.get('allowOrigins'), origin.get('allowOrigin').strings()];
    const value = {
      origins: listed.present ? listed.items().flatMap((item) => readOrigin(item, context)) : older,
      methods: origin.get('allowMethods').strings(),
      headers: origin.get('allowHeaders').strings(),
      exposedHeaders: origin.get('exposeHeaders').strings(),
      credentials: !!origin.get('allowCredentials').boolean(),
      // Five seconds is what a browser assumes.
      maxAgeSeconds: Math.floor((goDuration.read(origin.get('maxAge')) ?? 5000) / 1000),
    };
    return value.origins.length > 0 ? { traits: { cors: { value, origin } } } : undefined;
  },
};

const mirrors: TwoWay<RouteScope> = {
  carries: ['mirrors'],
  read(list, { member, endpoint }) {
    const single = member('mirror');
    const older = [member('mirrorPercent'), member('mirror_percent')].map((field) => field.integer(0, 100));
    const percent = percentAt(member('mirrorPercentage')) ?? older[0] ?? older[1] ?? 100;
    const value: TraitValues['mirrors'] = [
      ...(single.present ? [{ endpoint: endpoint(single), percent }] : []),
      ...list.list((one) => ({
        endpoint: endpoint(one.get('destination')),
        percent: percentAt(one.get('percentage')) ?? 100,
      })),
    ].filter((mirror) => mirror.percent > 0);
    return value.length > 0 ? { traits: { mirrors: { value, origin: single.present ? single : list } } } : undefined;
  },
};

export const httpRoute = new Section<RouteScope>(
  'VirtualService route',
  `${reference}/networking/virtual-service/#HTTPRoute`,
  {
    timeout: {
      carries: ['timeout'],
      defaults: { timeout: { value: { kind: 'deadline', ms: 0 } } },
      read(origin) {
        const ms = goDuration.read(origin);
        return { traits: { timeout: written(ms === undefined ? ms : ({ kind: 'deadline', ms } as const), origin) } };
      },
    },
    retries: {
      carries: ['retries'],
      defaults: { retries: { value: 2 } },
      read(origin, { context }) {
        const attempts = origin.present ? (origin.get('attempts').integer() ?? 0) : undefined;
        for (const member of origin.members().filter(({ key }) => key !== 'attempts'))
          reportUnmodelled(member, 'It says when a request is tried again.', context);
        return { traits: { retries: written(attempts, origin) } };
      },
    },
    corsPolicy,
    mirrors,
  },
);
