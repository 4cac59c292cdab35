// Runs the command line's code without starting Node for it.
import { runCommandLine } from '../../src/cli/command-line.ts';

/** A command that writes files leaves handlers for these, since it expects the process to end. */
const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export async function inProcess(args, cwd) {
  const printed = { stdout: '', stderr: '' };
  const before = { cwd: process.cwd(), stdout: process.stdout.write, stderr: process.stderr.write };
  for (const name of ['stdout', 'stderr'])
    process[name].write = (text, done) => {
      printed[name] += text;
      done?.();
      return true;
    };
  const handlers = signals.flatMap((signal) => process.listeners(signal));
  process.chdir(cwd);
  try {
    await runCommandLine(args);
    return { ...printed, status: process.exitCode ?? 0 };
  } finally {
    process.chdir(before.cwd);
    process.stdout.write = before.stdout;
    process.stderr.write = before.stderr;
    process.exitCode = undefined;
    for (const signal of signals)
      for (const handler of process.listeners(signal)) if (!handlers.includes(handler)) process.off(signal, handler);
  }
}
