// The objects that an annotation names, such as a BackendConfig.

import { remember } from '../../../src/kit/base.ts';
import { inputFindings, type LiftContext } from '../../../src/kit/dialect.ts';
import type { Guard, Origin } from '../../../src/kit/ir.ts';
import { Field, type Manifest } from '../../../src/kit/manifests.ts';

/** Stands for settings that may hold a guard, and that the input does not show. */
export function unseenGuard(name: string, origin: Origin): Guard {
  return { kind: 'opaque', origin, vocabulary: 'unreadable', name, value: null };
}

/** The objects of one kind, each read when it is first named. */
export class Configs<T> {
  private readonly values = new Map<Manifest, T | undefined>();

  constructor(
    private readonly context: LiftContext,
    private readonly kind: readonly [group: string, kind: string],
    private readonly read: (object: Field) => T,
  ) {}

  /** Nothing if it is invalid or not in the input; either is reported. */
  named(name: string, reference: Field): T | undefined {
    const { context } = this;
    const manifest = context.cluster.bundle.find(...this.kind, reference.manifest.namespace, name);
    if (manifest) return remember(this.values, manifest, () => context.read(manifest, this.read));
    context.report(inputFindings['reference-dangling'], reference, {
      detail: `${this.kind[1]} ${name} is not in the input`,
    });
    return undefined;
  }

  reportUnused(): void {
    for (const manifest of this.context.objects(...this.kind).filter((held) => !this.values.has(held))) {
      const cause = 'Nothing that is served names it.';
      this.context.report(inputFindings['object-not-served'], Field.root(manifest), { cause });
    }
  }
}
