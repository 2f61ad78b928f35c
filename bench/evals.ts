import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { CACHE, npmPackage } from '../scripts/tool-cache';
import { planEval } from '../src/evals/trials/plan-eval';
import { trialCopy } from '../src/evals/trials/trial-copy';
import { serve } from '../test/support/scripted-model';
import { CLI, Scratch } from '../test/support/scratch';
import { againstCp } from './copies';
import { BARE_NODE, compare, type Contender } from './measure';

const PROMPTFOO = '0.121.20';
const TASK = { '.misslog/evals/nothing/task.md': '---\ngraders:\n  - unchanged: [app.js]\n---\nDo nothing.\n' };

export async function evals(): Promise<void> {
  await startUp();
  await againstCp('A trial', 'Misslog, with its commit and harness', async (scratch) => {
    scratch.write({
      ...TASK,
      'AGENTS.md': 'Be brief.',
      '.misslog/config.json': { guards: { tests: { kind: 'keep-tests' } } },
    });
    const plan = await planEval(scratch.project, { agentCommand: 'true' });
    return () => trialCopy(plan, { task: 'nothing', arm: 'after' });
  });
}

/** One task, and a program that does nothing in a model's place. */
async function startUp(): Promise<void> {
  const scratch = Scratch.repository({
    ...TASK,
    'app.js': '',
    'promptfooconfig.json': {
      prompts: ['Do nothing.'],
      providers: ['exec: echo done'],
      tests: [{ assert: [{ type: 'contains', value: 'done' }] }],
    },
  }).write({ 'AGENTS.md': 'Be brief.' });
  const command = [process.execPath, CLI, 'eval', 'run', '--agent-command', 'echo done', '--trials', '1'] as const;
  const prepare = () => rmSync(scratch.path('.git/misslog/evals'), { recursive: true, force: true });
  const contenders: Contender[] = [
    ...(await promptfoo(scratch)),
    { name: 'Misslog, until it asks to start', command, expect: /2 runs of .* will be paid for/ },
    { name: 'Misslog, a whole run of two trials', command: [...command, '--yes'], expect: /\[2\/2\].*pass/, prepare },
    BARE_NODE,
  ];
  compare('An eval that does nothing', scratch, contenders, 9);
}

/** It takes 2 GB, so only "npm run bench -- evals" installs it. */
async function promptfoo({ env }: Scratch): Promise<Contender[]> {
  if (!process.argv.includes('evals') && !existsSync(path.join(CACHE, `promptfoo-${PROMPTFOO}.done`))) {
    console.log('\npromptfoo is left out. "npm run bench -- evals" installs it, which takes 2 GB.');
    return [];
  }
  const program = path.join(await npmPackage('promptfoo', PROMPTFOO), '../.bin/promptfoo');
  // Whatever it would still send out meets a closed port.
  const proxy = await serve((_request, _body, response) => response.end());
  proxy.close();
  const off = ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION'].map((name) => [`PROMPTFOO_DISABLE_${name}`, '1']);
  Object.assign(env, Object.fromEntries(off), { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url });
  return [
    { name: `promptfoo ${PROMPTFOO}`, command: [process.execPath, program, 'eval', '--no-cache'], expect: /1 passed/ },
  ];
}
