import { cpSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../scripts/tool-cache';
import { experimentRepository } from '../test/support/experiments';
import { loopRepository } from '../test/support/loops';
import { CLI } from '../test/support/scratch';
import { BARE_NODE, compare, type Contender } from './measure';

const [FEW, MANY] = [2, 42];
const CHECK = 'read value < value; echo "error: it is $value"; exit 1';
const AGENT = 'read value < value; echo "${value}x" > value';

/** What 40 more rounds cost, less the same commands in a plain Node loop. Each round changes a file and fails anew. */
export function loops(): void {
  const guards = { quiet: { kind: 'content', match: 'console\\.log' }, seed: { kind: 'paths', paths: ['db/**'] } };
  const scratch = loopRepository(
    { maxIterations: MANY, checks: [{ name: 'value', run: CHECK }] },
    { '.misslog/config.json': { guards } },
  );
  cpSync(path.join(REPOSITORY, 'src'), scratch.path('src'), { recursive: true });
  scratch.commit();
  const prepare = () => void scratch.write({ value: 'bad\n' });
  const misslog = (rounds: number): Contender => ({
    name: `Misslog, ${rounds} rounds`,
    command: [process.execPath, CLI, 'run', 'fix', '--agent-command', AGENT, '--max-iterations', String(rounds)],
    expect: new RegExp(`exhausted \\(${rounds} rounds`),
    prepare,
  });
  const repeated = (name: string, commands: string[][]): Contender => {
    const script = `for (let n = 0; n < ${MANY - FEW}; n++) for (const [program, ...args] of ${JSON.stringify(commands)}) child_process.spawnSync(program, args)`;
    return { name: `${MANY - FEW} × ${name}`, command: [process.execPath, '-e', script], prepare };
  };
  const contenders = [
    BARE_NODE,
    repeated(
      'the check and the agent',
      [CHECK, AGENT].map((line) => ['sh', '-c', line]),
    ),
    repeated('git status', [['git', 'status', '--porcelain']]),
    misslog(FEW),
    misslog(MANY),
  ];
  const [node = NaN, commands = NaN, status = NaN, few = NaN, many = NaN] = compare(
    'A convergence loop',
    scratch,
    contenders,
    9,
  );
  const [own, allowed] = [(many - few - (commands - node)) / (MANY - FEW), node / 4 + (status - node) / (MANY - FEW)];
  console.log(
    `  Our own part of a round is ${own.toFixed(1)} ms. A quarter of a Node start and a git status are ${allowed.toFixed(1)} ms.`,
  );
}

/** What ten more rounds cost in a project with as many dependency files as this one. */
export function experiments(): void {
  const metric = { run: 'wc -c score', extract: '(\\d+)', direction: 'maximize' };
  const scratch = experimentRepository({ maxIterations: 11, metric }, { '.gitignore': 'node_modules\n' });
  symlinkSync(path.join(REPOSITORY, 'node_modules'), scratch.path('node_modules'));
  const contenders = ['1', '11'].map((rounds): Contender => ({
    name: `Misslog, ${rounds} of 11 rounds`,
    command: [process.execPath, CLI, 'run', 'lower', '--agent-command', 'echo >> score', '--max-iterations', rounds],
    expect: new RegExp(`converged \\(${rounds} round`),
  }));
  const [one = NaN, eleven = NaN] = compare('An experiment', scratch, contenders, 5);
  console.log(`  A round takes ${((eleven - one) / 10).toFixed(0)} ms.`);
}
