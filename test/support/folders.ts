import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, warmRouteshift } from './cli.ts';
import { loadFiles } from './load.ts';

export const objectsIn = (text) => loadFiles([{ path: 'text', text }]).manifests.map(({ body }) => body);
export const namesIn = (text) => objectsIn(text).map(({ kind, metadata }) => `${kind}/${metadata.name}`);

/** A temporary folder, and the command run inside it. */
export function project(files) {
  const folder = folderWith(files);
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const run = (line, options) => warmRouteshift(line.split(' '), { cwd: folder, ...options });
  const paths = () =>
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
      .sort();
  return {
    folder,
    read,
    run,
    paths,
    write: (path, text) => writeFileSync(join(folder, path), text),
    snapshot: () => Object.fromEntries(paths().map((path) => [path, readFileSync(join(folder, path), 'latin1')])),
    /** Runs a command, and gives its report's findings by code. */
    report(line, options) {
      const file = join(folderWith(), 'report.json');
      const result = run(`${line} --report ${file}`, options);
      if (result.status === 2) throw new Error(result.stderr);
      const { findings, waived, verification } = JSON.parse(readFileSync(file, 'utf8'));
      const at = (code) => findings.filter((finding) => finding.code === code).flatMap(({ locations }) => locations);
      return { ...result, findings, waived, verification, at };
    },
  };
}

/** What happens to a stranger's request, by the manifests that `input` names in a project: an action, or `guarded`. */
export function outcomeIn({ run }, input, url) {
  const { status, stdout, stderr } = run(`trace ${input} --url ${url} --client-ip 203.0.113.9 --format json`);
  if (status === 2) throw new Error(stderr);
  const { action, guards } = JSON.parse(stdout);
  return action === 'forward' && guards?.length > 0 ? 'guarded' : action;
}
