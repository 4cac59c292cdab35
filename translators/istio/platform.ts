// What Istio's gateways are to the apps behind them.

import type { Platform, Proxies } from '../../src/kit/dialect.ts';
import { ownClass } from './classes.ts';
import { nameLabel } from './gateway-api/pods.ts';

export const platform: Platform = {
  // Only a Gateway of Gateway API has pods of its own, beside it. The others are known by the label that selects them.
  proxies: ({ namespace, name, app, assumed }): Proxies =>
    app || assumed
      ? { kind: 'pods', namespace: namespace || undefined, labels: { [nameLabel]: name } }
      : { kind: 'pods', usualNamespace: ownClass.rootNamespace, labels: { istio: name || 'ingressgateway' } },
  proxyMarks: /istio|gateway-name/,
  headers: ['X-Request-ID'],
};
