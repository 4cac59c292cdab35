// Settings that only one vendor has. They come back when the target is that vendor's, and are reported as lost otherwise.
import type { Json } from '../base/json.ts';
import type { Origin } from '../source/origin.ts';
import type { FindingType } from './finding-types.ts';
import type { HostMatch } from './match.ts';

interface ExtraOptions {
  /** It only names, binds or spells something on its own platform, as a class does, so no other target loses by it. */
  readonly isBookkeeping?: boolean;
  /** Bookkeeping that can still bear on requests within its own dialect, so `verify` wants it on both sides. */
  readonly isCompared?: boolean;
  /** Bookkeeping that may defeat a guard, so `verify` doubts it wherever only the later side has it. */
  readonly mayDefeatGuard?: boolean;
  /** A finding at its origin that no longer holds when the target takes it. */
  readonly withdraws?: FindingType;
  /** For a certificate that a cloud holds: how to give another target one in its place. */
  readonly remedy?: string;
}

export interface Extra<T extends Json = Json> extends ExtraOptions {
  readonly type: ExtraType<Json>;
  readonly vocabulary: string;
  /** For reports. Code finds an extra by its type. */
  readonly name: string;
  readonly value: T;
  readonly origin: Origin;
  /** The host that it is for, which the `hosts` setting renames. */
  readonly host?: HostMatch;
  /** Where the objects that its value names are. */
  readonly namespace?: string;
}

/** Declared once, and shared by the lifter that makes such extras and the emitter that takes them. */
export class ExtraType<T extends Json = Json> {
  constructor(
    readonly vocabulary: string,
    readonly name: string,
    private readonly options: ExtraOptions = {},
  ) {}

  /** None if the value is absent. */
  of(
    value: T | undefined,
    origin: Origin,
    own?: Partial<Pick<Extra, 'name' | 'host' | 'namespace'>> & ExtraOptions,
  ): Extra<T>[] {
    const { vocabulary, name, options } = this;
    return value === undefined ? [] : [{ type: this, vocabulary, name, value, origin, ...options, ...own }];
  }

  /** Without claiming it. */
  find(extras: readonly Extra[] | undefined): Extra<T> | undefined {
    return extras?.find((extra) => this.is(extra));
  }

  all(extras: readonly Extra[]): Extra<T>[] {
    return extras.filter((extra) => this.is(extra));
  }

  private is(extra: Extra): extra is Extra<T> {
    return extra.type === this;
  }
}
