// A process that runs one command after another. It reads each from standard input, and answers through a named pipe.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { inProcess } from './in-process.ts';

for await (const line of createInterface({ input: process.stdin })) {
  const { args, cwd, env } = JSON.parse(line);
  // Opened first, so that the reader sees its end if this process dies.
  const answer = openSync(process.argv[2], 'w');
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  writeFileSync(answer, JSON.stringify(await inProcess(args, cwd)));
  closeSync(answer);
}
