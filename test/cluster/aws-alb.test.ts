// With the real kustomize.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { objectsIn, project } from '../support/folders.ts';
import { ingress } from '../support/ingresses.ts';
import { ofKind, service, stream } from '../support/manifests.ts';

test("--beside keeps an ALB's Ingress until keepSource is false", () => {
  const annotations = { 'alb.ingress.kubernetes.io/scheme': 'internet-facing' };
  const { folder, run } = project({
    'app/web.yaml': stream(ingress('web', { className: 'alb', annotations }), service('web')),
    'app/kustomization.yaml': 'resources: [web.yaml]',
  });
  const routesAfter = (more) => {
    expect(run(`convert . --to aws-alb --beside${more}`).status).toBe(0);
    const path = join(folder, 'routeshift-beside/default');
    const built = objectsIn(execFileSync('kustomize', ['build', path], { encoding: 'utf8' }));
    return ['Ingress', 'HTTPRoute'].map((kind) => ofKind(built, kind).length);
  };
  expect(routesAfter('')).toEqual([1, 1]);
  expect(routesAfter(' --set keepSource=false')).toEqual([0, 1]);
});
