import assert from 'node:assert/strict';
import { listing, onlyProblem, problemsOf, repair, scan, withFields } from '../harness/scanning';
import { type Files, Scratch } from '../support/scratch';

const FILE = '.kiro/hooks/lint.json';
const LEGACY = '.kiro/hooks/lint.kiro.hook';
const AGENT = '.kiro/agents/review.json';

const hook = { name: 'lint', trigger: 'PostFileSave', action: { type: 'command', command: 'npm run lint' } };
const v1 = (changes: object = {}) => ({ version: 'v1', hooks: [{ ...hook, ...changes }] });
const legacy = (changes: object = {}) => ({
  name: 'lint',
  when: { type: 'fileEdited', patterns: ['src/**/*.{ts,tsx}', '*.css'] },
  then: { type: 'runCommand', command: 'npm run lint', timeout: 20 },
  ...changes,
});

describe("Kiro's hook files", () => {
  const sound: [name: string, id: string, content: Files[string], listed: string][] = [
    ...['v1', 1, '1.0', '1.0.0', undefined].map((version): (typeof sound)[number] => [
      `version ${version}`,
      `${FILE}#lint`,
      { version, hooks: [hook] },
      'PostFileSave: kiro',
    ]),
    [
      'comments and a mark',
      `${FILE}#lint`,
      `\uFEFF// why\r\n${JSON.stringify(v1({ _comment: 'x' }))}`,
      'PostFileSave: kiro',
    ],
    ['an older trigger name', `${FILE}#lint`, v1({ trigger: 'agentStop' }), 'Stop: kiro'],
    ['a regex matcher', `${FILE}#lint`, v1({ matcher: 'src/.*\\.ts$' }), 'PostFileSave (src/.*\\.ts$): kiro'],
    ['a prompt', `${FILE}#lint`, v1({ action: { type: 'agent', prompt: 'Tidy || true' } }), 'PostFileSave: kiro'],
    ['a hook that is off', `${FILE}#lint`, v1({ enabled: false }), 'switched off: nobody'],
    ['a legacy hook that is off', LEGACY, legacy({ enabled: false }), 'switched off: nobody'],
    ['a legacy hook for a button', LEGACY, legacy({ when: { type: 'userTriggered' } }), 'run by hand: kiro'],
    ["an agent's list", `${AGENT}#lint`, { hooks: [hook] }, 'PostFileSave, as review: kiro'],
    ["an agent's events", `${AGENT}#stop`, { hooks: { stop: [{ command: 'npm test' }] } }, 'stop, as review: kiro'],
    [
      'a Markdown agent',
      '.kiro/agents/a.md#lint',
      withFields(`hooks: [${JSON.stringify(hook)}]`),
      'PostFileSave, as a: kiro',
    ],
  ];
  for (const [name, id, content, listed] of sound) {
    it(`are read with ${name}`, async () => {
      const scratch = Scratch.folder({ [id.replace(/#.*/, '')]: content });
      assert.deepEqual(await listing(scratch), { [id]: listed });
      assert.deepEqual(await problemsOf(scratch), []);
    });
  }

  it('give each hook an id and a line of its own', async () => {
    const items = await scan(Scratch.folder({ [FILE]: { hooks: [hook, hook] } }));
    assert.deepEqual(
      items.map(({ id, line }) => `${id}:${line}`),
      [`${FILE}#lint:4`, `${FILE}#lint-2:12`],
    );
  });

  const ignored: [name: string, files: Files, line: number, message: RegExp][] = [
    ['a syntax error', { [FILE]: '{\n  "hooks": [\n    oops\n  ]\n}' }, 3, /not valid JSON/],
    ['nothing in it', { [FILE]: '' }, 1, /runs nothing/],
    ['an invented form', { [FILE]: { trigger: { event: 'push' }, actions: [] } }, 1, /runs nothing/],
    ['the current form in a legacy file', { [LEGACY]: v1() }, 1, /a \.json file/],
    ['a git event', { [FILE]: v1({ trigger: 'pre-commit' }) }, 6, /no trigger called "pre-commit"/],
    ['an object as trigger', { [FILE]: v1({ trigger: { on: 'save' } }) }, 6, /"trigger" must be text/],
    ['no action', { [FILE]: v1({ action: undefined }) }, 4, /"action"/],
    ['a glob as matcher', { [FILE]: v1({ matcher: '**/*.ts' }) }, 11, /is a glob/],
    ['a legacy exception', { [LEGACY]: legacy({ when: { type: 'fileEdited', patterns: ['!a'] } }) }, 3, /legacy/],
    ['an unknown legacy condition', { [LEGACY]: legacy({ when: { type: 'fileEdited', not: 'a' } }) }, 3, /legacy/],
    ['a legacy hook with a comment', { [LEGACY]: `// why\n${JSON.stringify(legacy())}` }, 2, /legacy/],
    ['a legacy hook whose new name is taken', { [LEGACY]: legacy(), [FILE]: { hooks: [] } }, 3, /legacy/],
  ];
  for (const [name, files, line, message] of ignored) {
    it(`are reported, with no repair, for ${name}`, async () => {
      const scratch = Scratch.folder(files);
      assert.equal((await onlyProblem(scratch, line, message)).repair, undefined);
      assert.deepEqual(Object.values(await listing(scratch)), ['never: nobody']);
    });
  }

  for (const [file, message] of [
    [LEGACY, /never fires/],
    [FILE, /no version of Kiro/],
  ] as const) {
    it(`are converted from the legacy body of ${file}, with all that it said`, async () => {
      const body = legacy({ description: 'Lints', version: '1', enabled: true, owner: 'ops' });
      const scratch = Scratch.folder({ [file]: JSON.stringify(body, null, 2).replaceAll('\n', '\r\n') });
      await repair(scratch, await onlyProblem(scratch, 3, message));
      const matcher = '(^|/)src/(.*/)?[^/]*\\.(ts|tsx)$|(^|/)[^/]*\\.css$';
      const converted = v1({ description: 'Lints', enabled: true, matcher, timeout: 20 });
      assert.deepEqual(JSON.parse(scratch.read(FILE)), { owner: 'ops', ...converted });
      assert.doesNotMatch(scratch.read(FILE), /[^\r]\n/);
      assert.equal(scratch.has(LEGACY), false);
    });
  }

  it('keep the tool and the prompt of a converted hook', async () => {
    const body = legacy({
      when: { type: 'postToolUse', toolTypes: ['write'] },
      then: { type: 'askAgent', prompt: 'Look' },
    });
    const scratch = Scratch.folder({ [LEGACY]: body });
    await repair(scratch, await onlyProblem(scratch, 3, /legacy/));
    const expected = v1({ trigger: 'PostToolUse', matcher: 'write', action: { type: 'agent', prompt: 'Look' } });
    assert.deepEqual(JSON.parse(scratch.read(FILE)), expected);
  });
});
