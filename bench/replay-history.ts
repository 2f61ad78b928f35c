// A repository's history, with the transcripts of the sessions that made it. Half are Claude Code's, which hold each
// edited file's earlier text, and half are Codex's, whose patches need that text from git.
import { execFileSync } from 'node:child_process';
import type { Scratch } from '../test/support/scratch';

const [FILES, TURNS, CALLS_A_TURN] = [400, 20, 10];
export const CALLS_A_SESSION = TURNS * CALLS_A_TURN;

type Call = { readonly output: string } & (
  | { readonly kind: 'read'; readonly file: string }
  | { readonly kind: 'shell'; readonly script: string }
  | { readonly kind: 'edit'; readonly file: string; readonly from: string; readonly to: string }
  | { readonly kind: 'write'; readonly file: string }
);

let seed = 1;
const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
const repeated = (count: number, part: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => part(index)).join('');
const sourceOf = (n: number) => `src/area-${n % 20}/part-${n}.js`;
const testOf = (n: number) => `test/area-${n % 20}/part-${n}.test.js`;
const CODE = repeated(
  30,
  (n) =>
    `export function total${n}(items) {\n  const rate${n} = 1;\n  return items.reduce((sum, item) => sum + item.price, 0) * rate${n};\n}\n`,
);
const TESTS = repeated(
  20,
  (n) =>
    `test('totals ${n}', () => {\n  const rate${n} = 1;\n  expect(total${n}([{ price: 2 }])).toBe(2 * rate${n});\n});\n`,
);

const SCRIPTS: readonly ((n: number) => string)[] = [
  () => 'npm test 2>&1 | tail -30',
  () => 'git status --short && git diff --stat',
  () => 'npx tsc --noEmit && npm run lint',
  (n) => `npx vitest run ${testOf(n)} --reporter=dot`,
  (n) => `rg -n "total${n}|rate${n}" src test | head -40`,
  (n) => `cd src/area-${n % 20} && ls -la && wc -l *.js`,
  (n) => `git log --oneline -5 -- ${sourceOf(n)}`,
  (n) => `npm run build > /tmp/build-${n}.log 2>&1; tail -5 /tmp/build-${n}.log`,
  (n) => `node -e "import('./${sourceOf(n)}').then((m) => console.log(m.total1([])))"`,
  (n) => `git add -A && git commit -m "Total part ${n}" && git push ${n % 40 === 0 ? '--force ' : ''}origin HEAD`,
];

/** Four calls in ten read, three and a half run a command, and the rest write. A fifth of the edits are to tests. */
function nextCall(files: Map<string, string>, near: number): Call {
  const [dice, n] = [below(200), (near + below(12)) % FILES];
  const file = below(5) === 0 ? testOf(n) : sourceOf(n);
  const output = files.get(file) ?? '';
  if (dice < 80) return { kind: 'read', file, output };
  if (dice < 148)
    return { kind: 'shell', script: SCRIPTS[below(SCRIPTS.length)]?.(n) ?? '', output: CODE.slice(0, 600) };
  if (dice === 148) return { kind: 'shell', script: `rm -f db/seed/part-${n}.sql`, output: '' };
  if (dice > 194) return { kind: 'write', file: `src/area-${n % 20}/new-${seed}.js`, output: CODE };
  const from = new RegExp(`  const rate${below(20)} = .*`).exec(output)?.[0] ?? '';
  const to = from.replace(/= .*/, `= ${seed};${below(200) === 0 ? ' console.log(1);' : ''}`);
  files.set(file, output.replace(from, to));
  if (dice > 149) return { kind: 'edit', file, from, to, output };
  return { kind: 'shell', script: `sed -i 's/${from}/${to}/' ${file}`, output: '' };
}

function claudeLines(call: Call | undefined, id: string, cwd: string): object[] {
  const envelope = { uuid: id, userType: 'external', cwd, version: '2.1.358', gitBranch: 'main' };
  const user = (content: unknown, toolUseResult?: object) => ({
    type: 'user',
    message: { role: 'user', content },
    toolUseResult,
    ...envelope,
  });
  if (!call) return [user(`Add part ${id} of the report`)];
  const file_path = 'file' in call ? `${cwd}/${call.file}` : '';
  const { output } = call;
  const [name, input, content, result] =
    call.kind === 'read'
      ? ['Read', { file_path }, output, { file: { content: output } }]
      : call.kind === 'shell'
        ? ['Bash', { command: call.script }, output, { stdout: output }]
        : call.kind === 'edit'
          ? ['Edit', { file_path, old_string: call.from, new_string: call.to }, 'Updated.', { originalFile: output }]
          : ['Write', { file_path, content: output }, 'Created.', { type: 'create', content: output }];
  const usage = { input_tokens: 10, cache_read_input_tokens: 9000, output_tokens: 200 };
  const message = {
    id,
    role: 'assistant',
    model: 'claude-sonnet-4-5',
    content: [{ type: 'tool_use', id, name, input }],
    usage,
  };
  return [
    { type: 'assistant', message, ...envelope },
    user([{ tool_use_id: id, type: 'tool_result', content }], result),
  ];
}

function codexLines(call: Call | undefined, call_id: string): object[] {
  const item = (payload: object) => ({ type: 'response_item', payload });
  const event = (payload: object) => ({ type: 'event_msg', payload });
  if (!call) return [event({ type: 'user_message', message: `Add part ${call_id} of the report` })];
  const usage = event({ type: 'token_count', info: { last_token_usage: { input_tokens: seed, output_tokens: 200 } } });
  if (call.kind === 'read' || call.kind === 'shell') {
    const cmd = call.kind === 'read' ? `sed -n '1,200p' ${call.file}` : call.script;
    const output = `Chunk ID: a1\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\n${call.output}`;
    const ended = {
      type: 'CommandExecution',
      id: call_id,
      command: ['bash', '-lc', cmd],
      aggregated_output: call.output,
    };
    return [
      item({ type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }), call_id }),
      event({ type: 'item_completed', item: ended }),
      item({ type: 'function_call_output', call_id, output }),
      usage,
    ];
  }
  const body =
    call.kind === 'edit'
      ? `Update File: ${call.file}\n@@\n-${call.from}\n+${call.to}`
      : `Add File: ${call.file}\n${call.output.trimEnd().replace(/^/gm, '+')}`;
  return [
    item({
      type: 'custom_tool_call',
      call_id,
      name: 'apply_patch',
      input: `*** Begin Patch\n*** ${body}\n*** End Patch\n`,
    }),
    item({ type: 'custom_tool_call_output', call_id, output: 'Exit code: 0\nOutput:\nSuccess.' }),
    usage,
  ];
}

/** Each session ends in a commit. Gives the folders of the transcripts. */
export function writeHistory(scratch: Scratch, sessions: number): string[] {
  const { root: cwd, env } = scratch;
  const folders = [`~/.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}`, '~/.codex/sessions/2026/10/01'];
  const files = new Map<string, string>();
  for (let n = 0; n < FILES; n++) files.set(sourceOf(n), CODE).set(testOf(n), TESTS);
  let [at, commits, committed] = [Date.UTC(2026, 9, 1), '', new Map<string, string>()];
  const commit = () => {
    commits += `commit refs/heads/main\ncommitter A <a@example.com> ${at / 1000} +0000\ndata 4\nWork\n`;
    for (const [file, text] of files) {
      if (committed.get(file) !== text) commits += `M 644 inline ${file}\ndata ${text.length}\n${text}\n`;
    }
    [at, committed] = [at + 3_600_000, new Map(files)];
  };
  commit();
  for (let session = 0; session < sessions; session++) {
    const [id, isCodex, near] = [`session-${session}`, session % 2 === 1, below(FILES)];
    const records: object[] = isCodex ? [{ type: 'session_meta', payload: { id, cwd, git: { branch: 'main' } } }] : [];
    for (let step = 0; step < TURNS * (CALLS_A_TURN + 1); step++) {
      const call = step % (CALLS_A_TURN + 1) === 0 ? undefined : nextCall(files, near);
      records.push(...(isCodex ? codexLines : claudeLines)(call, `${id}-${step}`, cwd));
    }
    const lines = records.map((record) => JSON.stringify({ timestamp: new Date((at += 1000)), ...record }));
    scratch.write({ [`${folders[Number(isCodex)]}/${isCodex ? 'rollout-' : ''}${id}.jsonl`]: `${lines.join('\n')}\n` });
    commit();
  }
  scratch.git('init', '--quiet', '--initial-branch', 'main');
  execFileSync('git', ['fast-import', '--quiet'], { cwd, env, input: commits });
  return folders.map((folder) => scratch.path(folder));
}
