// Listeners that cannot be told apart. Within one object none of them wins; between objects, the earlier does.
// https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/gateway_types.go

import { addIfNew, groupBy } from '../../../../src/kit/base.ts';
import { hostKey } from '../../../../src/kit/matching.ts';
import type { InputListener } from '../hooks.ts';

const endpoint = ({ port, host }: InputListener) => `${port} ${hostKey(host)}`;

/** The ports and hosts that one Gateway serves so far. */
export class Endpoints {
  private readonly taken = new Set<string>();
  private readonly schemes = new Map<number, InputListener['scheme']>();

  /** Takes on the listeners of a Gateway or ListenerSet that conflict neither with each other nor with earlier ones. */
  admit<T extends InputListener>(listeners: readonly T[]): Set<T> {
    const { taken, schemes } = this;
    const fitting = [...groupBy(listeners, ({ port }) => port)].flatMap(([port, onPort]) => {
      const own = onPort.filter(({ scheme }) => scheme === (schemes.get(port) ?? onPort[0].scheme));
      return schemes.has(port) || own.length === onPort.length ? own : [];
    });
    const admitted = new Set<T>();
    for (const [key, [listener, rival]] of groupBy(fitting, endpoint)) {
      if (rival || !addIfNew(taken, key)) continue;
      schemes.set(listener.port, listener.scheme);
      admitted.add(listener);
    }
    return admitted;
  }
}
