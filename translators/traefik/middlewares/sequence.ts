// The IR has a rule's guards first, and then its edits. In Traefik any middleware may come before a guard, and change what it does.

import { asObject } from '../../../src/kit/base.ts';
import { type Extra, type Guard, type HeaderEdit, literalValue, type Scheme } from '../../../src/kit/ir.ts';
import { vocabulary } from '../api.ts';
import {
  earlyErrorPage,
  earlyRewrite,
  entryPointRewrite,
  loginFields,
  ofEntryPoint,
  tuningMiddleware,
} from '../extras.ts';
import type { Step } from './step.ts';

/** These decide by the client alone, whatever was done to its request. */
const blindTypes = /^(?:headers|ip(?:Allow|White)List|inFlightReq|rateLimit)$/;

function readsRequest(guard: Guard): boolean {
  if (guard.kind !== 'opaque') return guard.kind === 'external-auth';
  const { spec, reference } = asObject(guard.value);
  return !!reference || Object.keys(asObject(spec)).some((type) => !blindTypes.test(type));
}

const guardsOf = (steps: readonly Step[]) => steps.flatMap(({ guards = [] }) => guards);

/** The headers that logins replace with their own word on the client. */
function identityHeaders(steps: readonly Step[]): string[] {
  const answered = guardsOf(steps).flatMap((guard) => (guard.kind === 'external-auth' ? guard.responseHeaders : []));
  const fields = loginFields.all(steps.flatMap(({ extras = [] }) => extras));
  return [...answered, ...fields.flatMap(({ value }) => value.headerField ?? [])].map((name) =>
    String(name).toLowerCase(),
  );
}

/** A login may decide by a header that is set for it, so the edit is a part of the guard. */
function editGuard(edits: readonly HeaderEdit[]): Guard[] {
  const [first] = edits;
  if (!first) return [];
  const customRequestHeaders = Object.fromEntries(edits.map(({ name, value }) => [name, value.join('')]));
  const note = {
    cause: 'It edits request headers before a login or a plugin, which may decide by them.',
    remedy: 'If they are only for the backend, name the Middleware after the login.',
  };
  const value = { spec: { headers: { customRequestHeaders } } };
  return [{ kind: 'opaque', origin: first.origin, vocabulary, name: 'headers middleware', value, note }];
}

function withEarlyEdits(step: Step, later: readonly Step[], scheme: Scheme): Step {
  const [readers, identity] = [guardsOf(later).filter(readsRequest), identityHeaders(later)];
  const isReplaced = ({ name }: HeaderEdit) => identity.includes(name.toLowerCase());
  // To take a forged identity away, or to repeat what the entry point says, tells a login nothing new.
  const isIdle = (edit: HeaderEdit) =>
    edit.operation === 'remove'
      ? isReplaced(edit)
      : /^x-forwarded-proto$/i.test(edit.name) && literalValue(edit) === scheme;
  const { requestHeaders = [], guards = [] } = step;
  const told = readers.length > 0 ? requestHeaders.filter((edit) => !isIdle(edit)) : [];
  // What an unknown middleware does with a header is not known, so the edit cannot be made again after it.
  const isKnown = readers.every(({ kind }) => kind !== 'opaque');
  return {
    ...step,
    guards: [...guards, ...editGuard(told)],
    requestHeaders: requestHeaders.filter((edit) => !isReplaced(edit) && (isKnown || !told.includes(edit))),
  };
}

/** An error page covers the refusals of the guards after it, which is how oauth2-proxy shows its sign-in page. */
function earlyPages({ extras = [] }: Step, later: readonly Step[]): Extra[] {
  const guard = guardsOf(later).find((one) => one.kind !== 'opaque' || !asObject(one.value).service);
  const pages = tuningMiddleware.all(extras).filter(({ value }) => value.errors);
  return guard ? pages.flatMap(({ value }) => earlyErrorPage.of(value, guard.origin)) : [];
}

function entryPointMarks({ entryPointList: list, guards = [] }: Step, rewrites: boolean, isWhole: boolean): Extra[] {
  if (!list) return [];
  return [
    ...guards.flatMap(({ origin }) => ofEntryPoint.of(list.value, origin)),
    ...(rewrites ? entryPointRewrite.of({ list: list.value, isWhole }, list.origin) : []),
  ];
}

/** The steps of a forwarded request, with what their order means. `rewrittenAt` are those that changed its path. */
export function inSequence(steps: readonly Step[], rewrittenAt: readonly number[], scheme: Scheme): Step[] {
  const edited = steps.map((step, index) =>
    step.requestHeaders?.length ? withEarlyEdits(step, steps.slice(index + 1), scheme) : step,
  );
  const isWhole = rewrittenAt.every((index) => steps[index]?.entryPointList);
  return edited.map((step, index) => {
    const later = edited.slice(index + 1);
    const reader =
      index === rewrittenAt.at(-1) && !step.entryPointList ? guardsOf(later).find(readsRequest) : undefined;
    const marks = [
      ...entryPointMarks(step, rewrittenAt.includes(index), isWhole),
      ...earlyPages(step, later),
      ...(reader ? earlyRewrite.of(true, reader.origin) : []),
    ];
    return marks.length > 0 ? { ...step, extras: [...(step.extras ?? []), ...marks] } : step;
  });
}
