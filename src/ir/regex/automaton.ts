// RE2's compiled programs, as a graph that can be walked.

import { type Instruction, op, programOf } from './pattern.ts';

export interface Step extends Pick<Instruction, 'op' | 'out' | 'arg'> {
  readonly pattern: number;
  readonly instruction: Instruction;
}

export const reads = (step: Step) => step.op >= op.rune;
export const isEnd = (step: Step) => step.op === op.match;
export const forks = (step: Pick<Step, 'op'>) => step.op <= op.altMatch;

/** All the programs as one, so that a set of step numbers is a state of their product. */
export function joinPrograms(patterns: readonly string[]): { steps: Step[]; starts: number[] } {
  const steps: Step[] = [];
  const starts = patterns.map((text, pattern) => {
    const { start, inst } = programOf(text);
    const base = steps.length;
    for (const instruction of inst) {
      const arg = forks(instruction) ? instruction.arg + base : instruction.arg;
      steps.push({ pattern, instruction, op: instruction.op, out: instruction.out + base, arg });
    }
    return start + base;
  });
  return { steps, starts };
}

/** The steps that read or end, reached without reading. `holds` has the flags of the anchors that may be passed. */
export function closure(steps: readonly Step[], from: Iterable<number>, holds: number): Step[] {
  const seen = new Set(from);
  const reached: Step[] = [];
  for (const index of seen) {
    const step = steps[index];
    if (!step || step.op === op.fail) continue;
    if (reads(step) || isEnd(step)) reached.push(step);
    else if (forks(step)) seen.add(step.out).add(step.arg);
    else if (step.op !== op.emptyWidth || (step.arg & ~holds) === 0) seen.add(step.out);
  }
  return reached;
}
