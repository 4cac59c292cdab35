// Redirects and rewrites. Traefik makes each with Go's `ReplaceAllString`, which knows none of NGINX's variables.
// https://github.com/traefik/traefik/blob/v3.7.1/pkg/middlewares/ingressnginx/rewritetarget/rewrite_target.go
import type { Annotation } from '../../../src/kit/annotations.ts';
import type { HeaderEdit } from '../../../src/kit/ir.ts';
import { applyRewrite, literalPath, type PathRule, patternProblem, type Rewrite } from '../../../src/kit/matching.ts';
import type { Ingress } from '../../shared/ingress/read.ts';
import { wholeNumber } from '../annotations.ts';
import { setHeader } from '../headers.ts';
import { fixedRewrite, hasTopLevelAlternation, type PathReader, regexCharacter } from '../paths.ts';
import { type Detour, parseRedirect } from '../redirects.ts';
import type { ProviderAnnotations } from './annotations.ts';
import { emptyNote, swapFindings } from './findings.ts';

/** `$1x` and `$host` name groups that do not exist, and so are empty: https://pkg.go.dev/regexp#Regexp.Expand */
const goTemplate = (text: string) =>
  text.replace(/\$(?:\{(\w+)\}|(\w+))/g, (_, braced, bare) =>
    /^\d$/.test(braced ?? bare) ? `$${braced ?? bare}` : '',
  );

function redirectTo({ value, origin }: Annotation, status: number, keepsQuery: boolean, options: ProviderAnnotations) {
  const detour = parseRedirect({ value: goTemplate(value), origin }, status, keepsQuery);
  if (typeof detour !== 'string') return detour;
  options.report(swapFindings['swap-not-modelled'], origin, { cause: detour });
  return { origin, redirect: { kind: 'error' } } satisfies Detour;
}

export function readRedirect(options: ProviderAnnotations): Detour | undefined {
  const blank = options.empty(options.field('temporal-redirect') ? 'temporal-redirect' : 'permanent-redirect');
  if (blank) {
    options.report(swapFindings['swap-requests-fail'], blank, { ...emptyNote, cause: 'It redirects to an empty URL.' });
    return { origin: blank, redirect: { kind: 'error' } };
  }
  const [temporal, permanent] = [options.text('temporal-redirect'), options.text('permanent-redirect')];
  const [url, name, usual] = temporal ? [temporal, 'temporal', 302] : [permanent, 'permanent', 301];
  if (!url) return undefined;
  const code = options.read(`${name}-redirect-code`, wholeNumber)?.value ?? usual;
  return redirectTo(url, code >= 300 && code <= 308 ? code : usual, false, options);
}

export function readRewrite(options: ProviderAnnotations): (Detour & { readonly target: string }) | undefined {
  const option = options.text('rewrite-target');
  if (!option) return undefined;
  const { value: target, origin } = option;
  if (/^[a-z][-+.a-z\d]*:/i.test(target))
    return { ...redirectTo({ value: target.trim(), origin }, 302, true, options), target };
  // A question mark is taken for a part of the path.
  return { origin, template: goTemplate(target.trim()).replaceAll('?', '%3F'), target };
}

/** Whether the first match of a path's regex takes all of the request's path. */
const takesAll = (text: string) => !hasTopLevelAlternation(text) && /[^\\](?:\.[*+]\)?|\$)$/.test(text);

/** The header is made as the new path is, so what a path's regex leaves of the request is in it too. */
export function readForwardedPrefix({ paths }: Ingress, options: ProviderAnnotations): HeaderEdit | undefined {
  const prefix = options.text('x-forwarded-prefix');
  if (!prefix) return undefined;
  if (!/^[-\w.~/$:]+$/.test(prefix.value))
    return options.report(swapFindings['swap-annotation-ignored'], prefix.origin, { cause: 'It is not a plain path.' });
  if (paths.some(({ type, path }) => type !== 'Exact' && !takesAll(path))) {
    const cause = "It adds the rest of the request's path to the header.";
    options.report(swapFindings['swap-not-modelled'], prefix.origin, { cause, remedy: 'End each path in (.*).' });
  }
  return setHeader('X-Forwarded-Prefix', prefix);
}

export interface WrittenPath {
  readonly text: string;
  readonly kind: 'exact' | 'prefix' | 'regex';
}

/** The rules for a path with its rewrite, or why its regex cannot be read. */
export function pathRules(
  { text, kind }: WrittenPath,
  detour: Detour | undefined,
  paths: PathReader,
): PathRule[] | string {
  const template = detour?.template;
  const hasNoGroup = !/(?<!\\)\((?!\?[^P<])/.test(text);
  const isWhole = !text || takesAll(text) || (!!detour?.redirect && hasNoGroup);
  const pattern = `(?i)${text}`;
  const problem = template === undefined ? undefined : patternProblem(pattern);
  if (problem) return problem;
  const everyMatch: Rewrite | undefined =
    template === undefined || isWhole ? undefined : { kind: 'regex', pattern, template, everyMatch: true };
  const rewrite = everyMatch ?? fixedRewrite(detour);
  if (kind === 'exact')
    return [{ path: literalPath(kind, text), rewrite: rewrite && { kind: 'full', path: applyRewrite(rewrite, text) } }];
  if (kind === 'prefix' || !text) return [{ path: literalPath('prefix', text), rewrite }];
  if (!regexCharacter.test(text)) return [{ path: literalPath('starts-with', text, true), rewrite }];
  const rules = paths.regexRules(text, isWhole ? template : undefined);
  return typeof rules === 'string' || !everyMatch ? rules : rules.map(({ path }) => ({ path, rewrite }));
}
