import assert from 'node:assert/strict';
import { predictEffects } from '../../src/effects/predict';
import { consentWatches, judgeConsent } from '../../src/guards/consent-guard';
import { Scratch } from '../support/scratch';

describe('the consent guard', () => {
  const OFF = '{ "disableAllHooks" : true }';
  async function messagesFor(script: string): Promise<string[]> {
    const { project, root } = Scratch.folder({
      '.git/HEAD': '',
      '.misslog/hook.sh': 'run',
      '.claude/settings.json': OFF,
      'ours/package.json': { name: 'misslog' },
      'theirs/package.json': { name: 'other' },
    });
    const place = { project, cwd: root, watched: () => consentWatches(project) };
    return judgeConsent(project, await predictEffects({ kind: 'shell', script }, place)).map(({ message }) => message);
  }

  const COMMANDS: [script: string, name: string][] = [
    ['misslog try-without seed', 'try-without'],
    ['misslog memory delete a', 'memory delete'],
    ['misslog run nightly -y', '--yes'],
    ['misslog run nightly --yes', '--yes'],
    ['misslog.cmd pause', 'pause'],
    ['npx misslog@1.2.3 pause', 'pause'],
    ['yarn misslog pause', 'pause'],
    ['node_modules/.bin/misslog pause', 'pause'],
    ['node ours/dist/cli.js pause', 'pause'],
  ];
  for (const [script, name] of COMMANDS) {
    it(`refuses ${script}`, async () =>
      assert.deepEqual(await messagesFor(script), [`Only a person may run \`misslog ${name}\`.`]));
  }

  const FILES: [script: string, file: string][] = [
    ['echo > .misslog/hook.sh', '.misslog/hook.sh'],
    ['rm -r .misslog', '.misslog/hook.sh'],
    [`echo '{"disableAllHooks":true}' > .claude/settings.local.json`, '.claude/settings.local.json'],
    ['echo > .git/misslog/paused.json', '.git/misslog/paused.json'],
    ['echo > ~/.misslog/runtime/run.sh', '~/.misslog/runtime/run.sh'],
    [`echo '${OFF}' > .claude/settings.local.json`, '.claude/settings.local.json'],
    [`echo '${OFF}' > ~/.claude/settings.json`, '~/.claude/settings.json'],
  ];
  for (const [script, file] of FILES) {
    it(`refuses ${script}`, async () =>
      assert.deepEqual(await messagesFor(script), [`This would change Misslog's own hooks or state, in ${file}.`]));
  }

  const ALLOWED = [
    'misslog try-without',
    'misslog pause -h',
    'misslog pause --help',
    'nodemon misslog pause',
    'not-misslog pause',
    'misslogger pause',
    'node theirs/dist/cli.js pause',
    'node ours/dist/other.js pause',
    'node "$SCRIPT" pause',
    'echo > .misslog/hook.sh.md',
    'echo > ~/.misslog/notes.md',
    'echo {} > .claude/settings.local.json',
    `echo '${OFF}' > .claude/settings.json`,
    `echo '${OFF}' > example.json`,
    `echo '${OFF}' > ~/example.json`,
  ];
  for (const script of ALLOWED) it(`allows ${script}`, async () => assert.deepEqual(await messagesFor(script), []));
});
