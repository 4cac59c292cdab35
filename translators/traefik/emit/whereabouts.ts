// Where a guard must be written, if not beside its rule.

import { asObject, type JsonObject } from '../../../src/kit/base.ts';
import type { App, Guard, Handler } from '../../../src/kit/ir.ts';
import { ownProvider } from '../api.ts';
import type { Installation } from '../controller/installation.ts';
import { ofEntryPoint } from '../extras.ts';

/** The namespace of the Secret that its Middleware names, if it names one. */
export function homeOf(guard: Guard): string | undefined {
  if (guard.kind === 'basic-auth') return guard.secret.namespace;
  return guard.kind === 'opaque' ? asObject(guard.value).namespace?.toString() : undefined;
}

/** Whether the CRD provider takes this reference only with allowCrossNamespace. */
export const crossesFrom = (app: App, { name, namespace = app.namespace }: JsonObject) =>
  String(name).endsWith(ownProvider) || namespace !== app.namespace;

export const nameFrom = (app: App, reference: JsonObject): JsonObject =>
  crossesFrom(app, reference) ? reference : { name: reference.name };

/** An entry point of the target goes on applying it. A second login would find the credentials gone. */
export function isLeftToEntryPoint(guard: Guard, { extras }: Handler, { entryPoints }: Installation): boolean {
  const list = ofEntryPoint.all(extras).find(({ origin }) => origin === guard.origin)?.value;
  return !!list && entryPoints.some(({ option }) => option('http.middlewares')?.value === list);
}
