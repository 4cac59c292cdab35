import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Text that is kept compressed. It is unpacked once if its parts are read together. */
export class PackedText {
  private readonly bytes: Uint8Array;

  /** `last` holds the one text that is unpacked, among those that share it. */
  constructor(
    text: string,
    private readonly last: { of?: PackedText; text: string },
  ) {
    // zlib's own buffer is far larger than what it holds.
    this.bytes = new Uint8Array(deflateRawSync(text, { level: 1 }));
  }

  slice(start: number, end: number): string {
    if (this.last.of !== this) Object.assign(this.last, { of: this, text: inflateRawSync(this.bytes).toString() });
    return this.last.text.slice(start, end);
  }
}
