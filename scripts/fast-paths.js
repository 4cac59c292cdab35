// Rewrites a built file to mean the same and avoid V8's slow paths. docs/benchmark.md has the gain of each rewrite.
import { parse } from 'acorn';
import { simple } from 'acorn-walk';

/** The built-in `flatMap` takes ten times as long on Node 20, and four times on Node 24. */
function flatMapByLoop(items, make) {
  if (!Array.isArray(items)) return items.flatMap(make);
  const all = [];
  for (let index = 0, { length } = items; index < length; index++) {
    if (!(index in items)) continue;
    const made = make(items[index], index, items);
    if (!Array.isArray(made)) all.push(made);
    else for (let at = 0; at < made.length; at++) if (at in made) all.push(made[at]);
  }
  // An array that was pushed to has room for 17.
  return all.length > 0 && all.length < 8 ? all.slice() : all;
}

const isFlatMap = ({ callee, arguments: [first, second] }) =>
  callee.type === 'MemberExpression' &&
  !callee.computed &&
  callee.property.name === 'flatMap' &&
  callee.object.type !== 'Super' &&
  first &&
  first.type !== 'SpreadElement' &&
  !second;

/** Whether a `?.` may skip this call. */
const mayBeSkipped = (node) =>
  node.optional || (/^(?:Call|Member)Expression$/.test(node.type) && mayBeSkipped(node.callee ?? node.object));

export function withFastPaths(code, sourceType) {
  const edits = [];
  const insert = (at, text, length = 0) => edits.push({ at, text, length });
  simple(parse(code, { ecmaVersion: 'latest', sourceType, preserveParens: true }), {
    // For an object that starts with a spread and then grows, Node 20 makes a new hidden class every time. That slows
    // all the code that reads the object, in js-yaml as much as here. `{...null, ...a, b}` shares one.
    ObjectExpression({ properties: [first, second] }) {
      if (second && first.type === 'SpreadElement') insert(first.start, '...null,');
    },
    CallExpression(call) {
      if (!isFlatMap(call) || mayBeSkipped(call)) return;
      const { end } = call.callee.object;
      // The space parts it from a `return` that a minifier has left no gap after.
      insert(call.start, ` ${flatMapByLoop.name}(`);
      insert(end, ',', call.arguments[0].start - end);
    },
  });
  let copied = 0;
  const pieces = edits
    .sort((a, b) => a.at - b.at)
    .map(({ at, text, length }) => {
      const piece = code.slice(copied, at) + text;
      copied = at + length;
      return piece;
    });
  return `${flatMapByLoop}\n${pieces.join('')}${code.slice(copied)}`;
}
