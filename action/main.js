// The action's last step: runs `routeshift diff`, and shows the result in the log, the summary and a comment.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { keepComment } from './comment.js';
import { annotation, annotationsOf, verbatim } from './workflow-commands.js';

// The programs that read the pull request's files never see the token.
const { INPUT_TOKEN: token, ...env } = process.env;
const pullRequest = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')).pull_request;
const folder = mkdtempSync(join(env.RUNNER_TEMP, 'routeshift-'));
const reports = {
  md: join(folder, 'review.md'),
  sarif: join(folder, 'review.sarif'),
  json: join(folder, 'review.json'),
};
const say = (text) => process.stdout.write(text);
const linesOf = (text) => text.split('\n').flatMap((line) => line.trim() || []);

function runDiff() {
  const options = {
    // With neither ref, --to alone would preview a conversion.
    base: env.INPUT_BASE || (pullRequest ? `origin/${pullRequest.base.ref}` : 'HEAD~1'),
    // The commit that is checked out is a merge, whose lines are not the pull request's.
    head: env.INPUT_HEAD || pullRequest?.head.sha,
    to: env.INPUT_TO,
    'fail-on': env.INPUT_FAIL_ON,
  };
  const words = [
    ...linesOf(env.INPUT_PATHS).map((path) => path.replace(/^-/, './-')),
    ...Object.entries(options).flatMap(([name, value]) => (value ? `--${name}=${value}` : [])),
    ...Object.values(reports).map((path) => `--report=${path}`),
    ...linesOf(env.INPUT_ARGUMENTS),
  ];
  const cli = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
  return spawnSync(process.execPath, [cli, 'diff', ...words, '--verbose'], {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
}

async function comment(text) {
  const target = {
    api: env.GITHUB_API_URL,
    token,
    repository: env.GITHUB_REPOSITORY,
    number: pullRequest.number,
    key: env.INPUT_COMMENT_KEY,
    author: env.INPUT_COMMENT_AUTHOR,
  };
  try {
    await keepComment(target, text);
  } catch (error) {
    const cause = error.isReadOnly ? 'The token is read-only, as it is for a fork.' : error.message;
    say(annotation('warning', `No comment was written; the review is in the job summary. ${cause}`));
  }
}

const { status, stdout, stderr } = runDiff();
const hasRun = (status === 0 || status === 1) && existsSync(reports.json);
say(verbatim(stdout + stderr));
if (hasRun) {
  say(annotationsOf(JSON.parse(readFileSync(reports.sarif, 'utf8'))));
  appendFileSync(env.GITHUB_OUTPUT, `sarif=${reports.sarif}\njson=${reports.json}\n`);
} else say(annotation('error', stderr.trim() || 'routeshift ended with no result.'));

// An earlier "same behaviour" must not stand once a run has failed.
const review = hasRun ? readFileSync(reports.md, 'utf8') : '### routeshift: could not analyse this change\n';
const log = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`;
const text = `${review}\nThe [log of the run](${log}) has ${hasRun ? 'the full report' : 'the cause'}.\n`;
appendFileSync(env.GITHUB_STEP_SUMMARY, text);
if (pullRequest && env.INPUT_COMMENT !== 'false') await comment(text);
process.exitCode = hasRun ? status : 2;
