import type { Dialect } from '../src/dialect/dialect.ts';
import { gateway } from './gateway/index.ts';
import { openshift } from './openshift/index.ts';

/** Adding a dialect is a folder beside this file, and a line here. */
export const dialects: readonly Dialect[] = [openshift, gateway];
