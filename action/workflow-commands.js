// What the runner reads from a step's output.
import { randomUUID } from 'node:crypto';

const escapeAll = (text, characters) => String(text).replace(characters, encodeURIComponent);

export function annotation(level, message, properties = {}) {
  const list = Object.entries(properties).map(([key, value]) => `${key}=${escapeAll(value, /[%\r\n:,]/g)}`);
  return `::${[level, list.join(',')].filter(Boolean).join(' ')}::${escapeAll(message, /[%\r\n]/g)}\n`;
}

/** Text in which the runner looks for no command. */
export function verbatim(text) {
  const token = randomUUID();
  return `::stop-commands::${token}\n${text.trimEnd()}\n::${token}::\n`;
}

const levels = { error: 'error', warning: 'warning', note: 'notice' };
/** GitHub drops the rest of a step's annotations. One warning and one notice are kept for the action itself. */
const mostShown = { error: 10, warning: 9, note: 9 };

/** The first results of each level, which SARIF has in order of importance. */
export function annotationsOf(sarif) {
  const { results } = sarif.runs[0];
  const shown = Object.keys(levels).flatMap((wanted) =>
    results.filter(({ level }) => level === wanted).slice(0, mostShown[wanted]),
  );
  const lines = shown.map(({ level, ruleId, message, locations: [{ physicalLocation }] }) =>
    // SARIF doubles the braces in a message.
    annotation(levels[level], message.text.replace(/([{}])\1/g, '$1'), {
      title: ruleId,
      file: decodeURIComponent(physicalLocation.artifactLocation.uri),
      line: physicalLocation.region.startLine,
    }),
  );
  const left = results.length - shown.length;
  return [...lines, left > 0 ? annotation('notice', `${left} more results are in this step's log.`) : ''].join('');
}
