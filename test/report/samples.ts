export const markup = '<img src=x onerror=alert(1)> [a](http://x.test) ![b](c) @team #1 `|` \\| **b** www.x.test {0}';

export const location = (more = {}) => ({
  file: 'apps/web.yaml',
  line: 7,
  kind: 'Route',
  namespace: 'shop',
  name: 'web',
  field: 'spec.host',
  ...more,
});

export const finding = (more = {}) => ({
  code: 'guard-closed',
  severity: 'blocker',
  message: 'The rule is closed.',
  remedy: 'Open it.',
  locations: [location()],
  ...more,
});

export const difference = (more = {}) => ({
  risk: 'guard-removed',
  cause: 'An allow list is gone.',
  host: 'shop.example.com',
  path: '/admin',
  request: { url: 'https://shop.example.com/admin' },
  before: { action: 'deny', rule: { ...location(), match: '/admin' } },
  after: { action: 'no-route' },
  more: [],
  ...more,
});
