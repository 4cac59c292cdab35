import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Input, type InputFile, loadFiles } from '../manifests/load.ts';
import { standardInput } from './standard-input.ts';

export function readText(path: string): InputFile {
  return {
    path,
    text: new TextDecoder().decode(readFileSync(path === standardInput ? 0 : path)),
  };
}

function filesUnder(path: string): string[] {
  if (path === standardInput || !statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
  return names
    .filter((name) => /\.(?:ya?ml|json)$/.test(name))
    .sort()
    .map((name) => join(path, name));
}

/** Files, folders and `-` for standard input, as one input. */
export function readInput(paths: readonly string[]): Input {
  return loadFiles(paths.flatMap(filesUnder).map(readText));
}
