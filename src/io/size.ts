// Refuses input that cannot fit, since running out of heap ends the process with no message of ours.
import { getHeapStatistics } from 'node:v8';
import type { Json } from '../base/json.ts';
import { limits } from '../base/limits.ts';
import type { InputFile } from '../source/load/load.ts';
import type { Manifest } from '../source/manifest.ts';
import { splitDocuments } from '../source/yaml.ts';

/** The least heap, in bytes, for a byte of text once it is loaded, a byte of the document being parsed, and a route. */
const cost = { text: 8, document: 20, route: 19_000 };

/** An Ingress or an HTTPRoute costs by its paths and rules, so each of those counts as a route. */
const routeMarks = /\bkind"?: ?"?Route\b|\b(?:backend|defaultBackend|backendRefs|requestRedirect)"?:/g;

const routeKey = /^(?:backend|defaultBackend|backendRefs|requestRedirect)$/;

/** What the young generation takes of the heap's limit on Node 20, and what the program itself needs. */
const overhead = { young: 48 * 2 ** 20, program: 32 * 2 ** 20 };

/** Node 24's young generation is four times as large, even beside a small old one. So the user's own figure counts. */
function oldSpaceBytes(): number {
  const options = [process.env.NODE_OPTIONS, ...process.execArgv].join(' ');
  const asked = [...options.matchAll(/--max.old.space.size=([1-9]\d*)/g)].at(-1)?.[1];
  return Math.min(getHeapStatistics().heap_size_limit - overhead.young, Number(asked ?? Infinity) * 2 ** 20);
}

const mebibytes = (bytes: number) => `${Math.floor(bytes / 2 ** 20)} MiB`;
const roomFor = (unit: keyof typeof cost) => Math.floor(Math.max(0, oldSpaceBytes() - overhead.program) / cost[unit]);
const pastHeap = (limit: string) =>
  `larger than the limit of ${limit} that this heap allows; raise it with NODE_OPTIONS=--max-old-space-size=MEBIBYTES`;

/** Why so much text is refused, if it is. */
export function sizeRefusal(bytes: number, limit: number = limits.fileBytes): string | undefined {
  if (bytes > limit) return `larger than the limit of ${mebibytes(limit)}; split it, for example by namespace`;
  return bytes > 2 ** 20 && bytes > roomFor('text') ? pastHeap(mebibytes(roomFor('text'))) : undefined;
}

/** Adds up the files of a run, before each is parsed. */
export class HeapBudget {
  private readonly room = { document: roomFor('document'), routes: roomFor('route') };
  private bytes = 0;
  private routes = 0;

  /** @returns why the input is refused, if with this file it is. */
  add({ path, text }: InputFile): string | undefined {
    const { document, routes } = this.room;
    this.bytes += text.length;
    this.routes += text.match(routeMarks)?.length ?? 0;
    if (this.routes > routes) return pastHeap(`${routes} routes`);
    // A document past the fixed limit is refused by the parser, at no cost to the others.
    const isTooLarge = ({ text: { length } }: { text: string }) => length > document && length <= limits.documentBytes;
    if (text.length > document && splitDocuments(path, text).some(isTooLarge))
      return pastHeap(`${mebibytes(document)} in a document`);
    return sizeRefusal(this.bytes, Infinity);
  }

  /** The same once a file is parsed, for what its aliases and parameters have added. */
  addExpansion({ text }: InputFile, manifests: readonly Manifest[]): string | undefined {
    if (!/[\s[{,]\*[^\s.*]|\$\{/.test(text)) return undefined;
    let [bytes, routes] = [-text.length, -(text.match(routeMarks)?.length ?? 0)];
    const walk = (value: Json | undefined): void => {
      bytes += typeof value === 'string' ? value.length : 2;
      if (Array.isArray(value)) value.forEach(walk);
      else if (typeof value === 'object' && value)
        for (const [key, member] of Object.entries(value)) {
          bytes += key.length;
          if (routeKey.test(key) || (key === 'kind' && member === 'Route')) routes++;
          walk(member);
        }
    };
    for (const { body } of manifests) walk(body);
    this.bytes += Math.max(0, bytes);
    this.routes += Math.max(0, routes);
    const { routes: room } = this.room;
    return this.routes > room ? pastHeap(`${room} routes`) : sizeRefusal(this.bytes, Infinity);
  }
}
