import { recordEvents } from '../src/history/history';
import { amendmentName } from '../src/proposals/amendment';
import { PROPERTY_CHECK, PROPERTY_FILES, PROPERTY_TEST } from '../test/counterexamples/failing-property';
import { CLI, Scratch } from '../test/support/scratch';
import { Transcript } from '../test/support/transcript';
import { BARE_NODE, compare } from './measure';

/** Without --yes, each command shows what it would write and stops. */
function time(job: string, scratch: Scratch, args: string[], expect: RegExp): void {
  const name = `misslog ${args[0]}`;
  compare(job, scratch, [{ name, command: [process.execPath, CLI, ...args], expect }, BARE_NODE], 3);
}

export function makingSkills(): void {
  for (const calls of [500, 5000]) {
    const scratch = Scratch.repository({ '.misslog/config.json': { agents: ['claude'] } });
    const session = new Transcript(scratch, `long-${calls}`);
    for (let n = 0; n < calls / 5; n++) {
      if (n % 10 === 0) session.prompt(`Add part ${n} of the report`);
      session
        .call('Write', { file_path: scratch.path(`src/part-${n}.ts`), content: 'export {};\n' })
        .call('Write', { file_path: scratch.path(`probe-${n}.js`), content: '1;\n' })
        .call('Bash', { command: `node probe-${n}.js && rm probe-${n}.js` })
        .call('Bash', { command: 'npm test 2>&1 | tail' })
        .call('Bash', { command: `git add -A && git commit -m "Add part ${n}"` });
    }
    time(`A skill from a session of ${calls} calls`, scratch, ['skill', session.reply('Done.').id], /## Steps/);
  }
}

export function keeping(): void {
  for (const properties of [30, 300]) {
    const passing = (_none: unknown, n: number) =>
      `test('holds ${n}', () => {\n  fc.assert(fc.property(values, (n) => n + ${n} >= 0), { numRuns: 1 });\n});\n`;
    const scratch = Scratch.repository({
      ...PROPERTY_FILES,
      [PROPERTY_TEST]: `${PROPERTY_FILES[PROPERTY_TEST]}const values = fc.nat();\n${Array.from({ length: properties }, passing).join('')}`,
      '.misslog/config.json': { checks: { tests: PROPERTY_CHECK } },
    });
    time(`Keep a counterexample in a file of ${properties} properties`, scratch, ['keep'], /const n = 10/);
  }
}

export function narrowing(): void {
  for (const catches of [30, 300]) {
    const guards = { 'no-force': { kind: 'command', program: 'git', args: ['push'], flags: ['--force'] } };
    const scratch = Scratch.repository({ '.misslog/config.json': { guards } });
    for (let n = 0; n < catches; n++) {
      const [isWrong, session] = [n % 10 === 0, `pushing-${catches}-${n}`];
      const command = `git push --force origin ${isWrong ? 'try/' : 'release-'}${n}`;
      const { at } = new Transcript(scratch, session).prompt('Push it').call('Bash', { command }).reply('Done.');
      const detail = `This would run \`${command}\`, which is not allowed.`;
      const by = { item: 'no-force', agent: 'claude', session, detail, caughtAt: new Date(at).toISOString() };
      if (isWrong) recordEvents(scratch.project, [{ type: 'allowed', wrong: true, ...by }]);
    }
    const args = ['propose', amendmentName('narrow', 'no-force')];
    time(`Narrow a guard with ${catches} catches, a tenth of them wrong`, scratch, args, /try\/\*/);
  }
}
