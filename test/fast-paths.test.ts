import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { withFastPaths } from '../scripts/fast-paths.js';

const result = (code) => JSON.stringify(runInNewContext(code));

test.each([
  '[1,2].flatMap((n,at,all)=>[n,[at],all.length]).flatMap(n=>n)',
  '(()=>{return[1,,2].flatMap(n=>[n,,undefined])})()',
  '(0,[3]).flatMap((n=>({...{n},m:[n].flatMap(k=>k)})),)',
  '({flatMap(make){return make(this.own)},own:4}).flatMap(n=>n+1)',
  '((list)=>list.flatMap(n=>(list.push(n),n)))([1,2])',
])('the rewritten %s gives the same', (code) => {
  const rewritten = withFastPaths(code, 'script');
  expect(rewritten).not.toContain(code);
  expect(result(rewritten)).toBe(result(code));
});

test.each(['[undefined?.list.flatMap(n=>n)]', '[1].flatMap(function(){return this.own},{own:2})'])(
  '%s is left as it is',
  (code) => expect(withFastPaths(code, 'script')).toContain(code),
);
