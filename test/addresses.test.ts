import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addressSet,
  complement,
  hasAddress,
  parseAddress,
  parseCidr,
  parseSpan,
  subtract,
  toCidrs,
} from '../src/ir/addresses.ts';

const cidrsOf = (...ranges) => toCidrs(addressSet(ranges));

test('a span becomes the fewest CIDRs', () => {
  expect(cidrsOf(parseSpan('203.0.113.10-203.0.113.20'))).toEqual([
    '203.0.113.10/31',
    '203.0.113.12/30',
    '203.0.113.16/30',
    '203.0.113.20/32',
  ]);
});

test('host bits are dropped and neighbours are joined', () => {
  expect(cidrsOf(parseCidr('192.0.2.77/25'), parseCidr('192.0.2.128/25'), parseCidr('2001:db8::1/32'))).toEqual([
    '192.0.2.0/24',
    '2001:db8::/32',
  ]);
});

test('the two families stay apart', () => {
  expect(toCidrs(complement([]))).toEqual(['0.0.0.0/0', '::/0']);
  expect(hasAddress([parseCidr('0.0.0.0/0')], parseAddress('::1'))).toBe(false);
});

test.each(['192.0.2.007', '192.0.2', '300.1.1.1', '192.0.2.0/33', 'fe80::1%eth0', '192.0.2.1/', ''])(
  '%j is no CIDR',
  (text) => {
    expect(parseCidr(text)).toBeUndefined();
  },
);

test('subtraction and CIDRs agree with membership', () => {
  const point = fc.bigInt({ min: 0n, max: 40n });
  const set = fc
    .array(
      fc.tuple(point, point).map(([a, b]) => (a < b ? [a, b] : [b, a])),
      { maxLength: 4 },
    )
    .map(addressSet);
  fc.assert(
    fc.property(set, set, point, (a, b, address) => {
      const rest = addressSet(toCidrs(subtract(a, b)).map(parseCidr));
      expect(hasAddress(rest, address)).toBe(hasAddress(a, address) && !hasAddress(b, address));
    }),
    { seed: 1, numRuns: 500 },
  );
});
