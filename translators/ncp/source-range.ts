import type { LiftContext } from '../../src/dialect/lift-context.ts';
import { type AddressSet, addressSet, formatAddress, parseCidr, parseSpan, toCidrs } from '../../src/ir/addresses.ts';
import type { GuardOf } from '../../src/ir/guards.ts';
import type { Field } from '../../src/manifests/field.ts';
import { commaList } from '../../src/text.ts';
import { ncpFindings } from './findings.ts';

/** An entry that cannot be read admits nobody, and so does a list with none. */
export function readSourceRange(origin: Field, context: LiftContext): GuardOf<'address'>[] {
  const text = origin.text();
  if (text === undefined) return [];
  const entries = commaList(text);
  const ranges = (entries.length > 0 ? entries : ['']).flatMap((entry) => {
    const range = parseCidr(entry) ?? parseSpan(entry);
    if (!range)
      context.report(ncpFindings['ncp-source-range-invalid'], origin, { detail: entry.slice(0, 80) || 'empty' });
    return range ? [range] : [];
  });
  return [{ kind: 'address', origin, allowed: addressSet(ranges) }];
}

export function writeSourceRange(allowed: AddressSet): string {
  return allowed
    .flatMap((range) => {
      const cidrs = toCidrs([range]);
      const span = range.map(formatAddress).join('-');
      // A range may run from the end of IPv4 into IPv6.
      return cidrs.length > 1 && parseSpan(span) ? [span] : cidrs;
    })
    .join(', ');
}
