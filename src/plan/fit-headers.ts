import { conversionFindings } from '../ir/findings/conversion.ts';
import { editKey, type HeaderEdit, literalValue, netEdits } from '../ir/headers.ts';
import type { Backend, Handler } from '../ir/model.ts';
import { manifestOf } from '../source/origin.ts';
import type { Fitting } from './fitting.ts';
import type { Profile } from './profile.ts';

type Direction = 'requestHeaders' | 'responseHeaders';

const asText = (value: HeaderEdit['value']) => value.map((part) => (typeof part === 'string' ? part : 'x')).join('');

/** For a target that takes no two spaces in a row. They mean the same as one in a policy or a list. */
function withSingleSpaces(edit: HeaderEdit, { headers: can }: Profile): HeaderEdit {
  const [text, syntax] = [literalValue(edit), can ? can.valueSyntax : undefined];
  const single = text?.trim().replace(/\s+/g, ' ');
  return syntax && single && single !== text && !syntax.test(text ?? '') && syntax.test(single)
    ? { ...edit, value: [single] }
    : edit;
}

function valueProblem({ value, operation }: HeaderEdit, { headers: can, vocabularies }: Profile): string | undefined {
  if (!can || operation === 'remove') return undefined;
  if (!can.emptyValues && value.every((part) => part === '')) return 'cannot set a header to nothing';
  if (can.valueLength && value.join('').length > can.valueLength) return 'cannot set a value this long';
  if (can.valueSyntax?.test(asText(value)) === false) return 'cannot set a value with such characters';
  const isKnown = (part: HeaderEdit['value'][number]) =>
    typeof part === 'string' || ('header' in part ? can.copies : vocabularies.includes(part.vocabulary));
  return value.every(isKnown) ? undefined : 'cannot compute this value';
}

function fitEdits(
  edits: readonly HeaderEdit[],
  direction: Direction,
  handler: Handler,
  fitting: Fitting,
): readonly HeaderEdit[] {
  if (edits.length === 0) return edits;
  const { headers: can, title } = fitting.profile;
  const lose = (edit: HeaderEdit, problem: string): [] => {
    const isOwn = manifestOf(edit.origin) === manifestOf(handler.origin);
    const detail = `${edit.operation} ${edit.name}`;
    const note = { cause: `${title} ${problem}.`, detail, scope: edit.isOfController ? 'estate' : undefined } as const;
    // What the proxy does unasked holds for the whole estate, and counts against no app.
    if (edit.isDefault) fitting.context.report(conversionFindings['proxy-header-lost'], undefined, note);
    else if (isOwn) fitting.report('header-edit-lost', edit.origin, note);
    else fitting.report('header-edit-lost', handler.origin, { ...note, setBy: edit.origin });
    return [];
  };
  const counts = { set: 0, add: 0, remove: 0 };
  // An edit may copy a header that an earlier one set, so the list stays as it is if no name repeats.
  const ordered =
    can !== false && can.copies && new Set(edits.map(({ name }) => name.toLowerCase())).size === edits.length;
  return (ordered ? edits : netEdits(edits)).flatMap((edit) => {
    const isForgeable = direction === 'requestHeaders' && edit.operation !== 'add';
    const risk = isForgeable ? ', so a client can now send its own value to the backend' : '';
    if (!can) return lose(edit, `cannot edit headers${risk}`);
    const isBuiltIn = can.builtIn?.some((own) => editKey({ ...edit, ...own }) === editKey(edit));
    if (isBuiltIn && direction === 'requestHeaders') return [];
    if (can.forbiddenNames?.[direction]?.test(edit.name)) return lose(edit, 'does not let a rule edit this header');
    let fitted = withSingleSpaces(edit, fitting.profile);
    if (fitted !== edit) lose(edit, 'takes no two spaces in a row, so each run of them becomes one');
    const problem = valueProblem(fitted, fitting.profile);
    if (problem) {
      // The backend may trust a header that the proxy used to overwrite, so the client's own must not get through.
      if (direction === 'responseHeaders' || edit.operation !== 'set') return lose(edit, problem);
      lose(edit, `${problem}, so the header is removed`);
      fitted = { ...edit, operation: 'remove', value: [] };
    } else if (edit.operation === 'add' && !can.add) {
      lose(edit, 'cannot add to a header, so the value replaces it');
      fitted = { ...fitted, operation: 'set' };
    }
    return ++counts[fitted.operation] > can.most ? lose(edit, `takes at most ${can.most} edits of a kind`) : [fitted];
  });
}

/** The rule's edits, then each backend's. Those that all backends make alike move to the rule: more targets have that. */
function fitDirection(handler: Handler, backends: readonly Backend[], direction: Direction, fitting: Fitting) {
  const own = backends.map((backend) => backend[direction] ?? []);
  const [first = []] = own;
  const fitted = (edits: readonly HeaderEdit[]) => fitEdits(edits, direction, handler, fitting);
  const key = (edits: readonly HeaderEdit[]) => edits.map(editKey).join('\n');
  if (own.every((edits) => key(edits) === key(first)))
    return [fitted(first.length > 0 ? [...handler[direction], ...first] : handler[direction])];
  const { headers: can, title } = fitting.profile;
  if (can !== false && can.perBackend) return [handler[direction], ...own].map(fitted);
  const cause = `${title} cannot edit headers for one backend of several.`;
  fitting.report('header-edit-lost', handler.origin, { cause });
  return [fitted(handler[direction])];
}

/** The header edits of a handler and its backends, as the target can make them. */
export function fitHeaders(handler: Handler, backends: readonly Backend[], fitting: Fitting) {
  const [requestHeaders = [], ...request] = fitDirection(handler, backends, 'requestHeaders', fitting);
  const [responseHeaders = [], ...response] = fitDirection(handler, backends, 'responseHeaders', fitting);
  // Always copies: an emitter claims traits for each backend of each rule, and lifters may share one between rules.
  const copies = backends.map(
    (held, at): Backend => ({ ...held, requestHeaders: request[at], responseHeaders: response[at] }),
  );
  return { requestHeaders, responseHeaders, backends: copies };
}
