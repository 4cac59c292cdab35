import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** Both ends included. IPv4 addresses are numbered first, and IPv6 ones after them. */
export type AddressRange = readonly [first: bigint, last: bigint];
/** Sorted ranges that neither overlap nor touch. */
export type AddressSet = readonly AddressRange[];

const ipv6Start = 1n << 32n;
export const everyAddress: AddressSet = [[0n, ipv6Start + (1n << 128n) - 1n]];

/** `::ffff:0:0/96`, which spells IPv4 addresses as IPv6 ones. No client has an address of its own there. */
export const ipv4Mapped: AddressRange = [ipv6Start + (0xffffn << 32n), ipv6Start + (1n << 48n) - 1n];
const isMapped = (address: bigint) => ipv4Mapped[0] <= address && address <= ipv4Mapped[1];
const unmapped = (address: bigint) => (isMapped(address) ? address - ipv4Mapped[0] : address);

/** Strict: no leading zeros, short forms or zones. */
function parseAsWritten(text: string): bigint | undefined {
  const family = text.includes('%') ? 0 : isIP(text);
  if (family === 0) return undefined;
  const bytes = ipaddr.parse(text).toByteArray();
  return bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n) + (family === 6 ? ipv6Start : 0n);
}

/** A client's address. `::ffff:192.0.2.1` is 192.0.2.1. */
export function parseAddress(text: string): bigint | undefined {
  const address = parseAsWritten(text);
  return address === undefined ? undefined : unmapped(address);
}

function familyOf(address: bigint): { start: bigint; bits: number } {
  return address < ipv6Start ? { start: 0n, bits: 32 } : { start: ipv6Start, bits: 128 };
}

export function formatAddress(address: bigint): string {
  const { start, bits } = familyOf(address);
  const hex = (address - start).toString(16).padStart(bits / 4, '0');
  return ipaddr.fromByteArray([...Buffer.from(hex, 'hex')]).toString();
}

function parseBlock(text: string): AddressRange | undefined {
  const [, host = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const address = parseAsWritten(host);
  if (address === undefined) return undefined;
  const { start, bits } = familyOf(address);
  const free = BigInt(bits - Number(length ?? bits));
  if (free < 0n) return undefined;
  const first = (((address - start) >> free) << free) + start;
  return [first, first + (1n << free) - 1n];
}

/**
 * An address or a CIDR. Host bits are allowed: `192.0.2.77/24` is the whole /24. An IPv4-mapped one gives nothing,
 * since platforms disagree on whom it matches.
 */
export function parseCidr(text: string): AddressRange | undefined {
  const range = parseBlock(text);
  return range && isMapped(range[0]) ? undefined : range;
}

/** As `parseCidr`, for a platform that reads `::ffff:192.0.2.0/120` as 192.0.2.0/24. */
export function parseCidrOrMapped(text: string): AddressRange | undefined {
  const range = parseBlock(text);
  return range && isMapped(range[0]) ? [unmapped(range[0]), unmapped(range[1])] : range;
}

/** `first-last`, within one family. */
export function parseSpan(text: string): AddressRange | undefined {
  const [first, last, ...more] = text.split('-').map((end) => parseAddress(end.trim()));
  if (first === undefined || last === undefined || more.length > 0) return undefined;
  return first <= last && familyOf(first).bits === familyOf(last).bits ? [first, last] : undefined;
}

export function addressSet(ranges: readonly AddressRange[]): AddressSet {
  const merged: [bigint, bigint][] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => Number(a - b))) {
    const previous = merged.at(-1);
    if (!previous || first > previous[1] + 1n) merged.push([first, last]);
    else if (last > previous[1]) previous[1] = last;
  }
  return merged;
}

export function complement(set: AddressSet): AddressSet {
  const gaps: AddressRange[] = [];
  let next = 0n;
  for (const [first, last] of [...set, [ipv6Start + (1n << 128n), 0n] as const]) {
    if (first > next) gaps.push([next, first - 1n]);
    next = last + 1n;
  }
  return gaps;
}

export function subtract(set: AddressSet, removed: AddressSet): AddressSet {
  return complement(addressSet([...complement(set), ...removed]));
}

export function intersect(a: AddressSet, b: AddressSet): AddressSet {
  return subtract(a, complement(b));
}

export const everyIpv4: AddressRange = [0n, ipv6Start - 1n];

/** A platform may test 192.0.2.1 as `::ffff:192.0.2.1` too, so `::/0` would let it in. This leaves those addresses out. */
export function keepingFamiliesApart(set: AddressSet): AddressSet {
  return subtract([everyIpv4], set).length === 0 ? set : subtract(set, [ipv4Mapped]);
}

export function hasAddress(set: AddressSet, address: bigint): boolean {
  return set.some(([first, last]) => first <= address && address <= last);
}

const log2 = (value: bigint) => value.toString(2).length - 1;

/** The fewest CIDRs that make up the set. */
export function toCidrs(set: AddressSet): string[] {
  const cidrs: string[] = [];
  for (const [first, last] of set) {
    for (let at = first; at <= last; ) {
      const { start, bits } = familyOf(at);
      // A block is no larger than what is left, nor than the lowest bit of its first address.
      const offset = at - start;
      const free = Math.min(bits, log2(last - at + 1n), offset === 0n ? bits : log2(offset & -offset));
      cidrs.push(`${formatAddress(at)}/${bits - free}`);
      at += 1n << BigInt(free);
    }
  }
  return cidrs;
}

/** 192.0.2.1, then others from the ranges kept for documentation. */
const exampleAddresses = [0xc0000201n, 0xcb007101n, 0xc6336401n] as const;
export const defaultClient = exampleAddresses[0];

/** A member to show in an example request. */
export function someAddress(set: AddressSet): bigint | undefined {
  const [range] = set;
  return (
    exampleAddresses.find((address) => hasAddress(set, address)) ??
    (range && (range[0] < range[1] ? range[0] + 1n : range[0]))
  );
}
