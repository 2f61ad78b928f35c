import path from 'node:path';
import { npmPackage } from '../scripts/tool-cache';
import type { Scratch } from '../test/support/scratch';
import { setUpRepository } from '../test/support/set-up';
import { BARE_NODE, compare, type Contender, run } from './measure';

export const TEN_GUARDS = {
  seed: { kind: 'paths', paths: ['db/seed/**'] },
  migrations: { kind: 'paths', paths: ['db/migrations/*.sql'] },
  'keep-tests': { kind: 'keep-tests' },
  'no-console': { kind: 'content', paths: ['src/**'], match: 'console\\.log' },
  secrets: { kind: 'paths', paths: ['.env*', '!.env.example'] },
  'no-force': { kind: 'command', program: 'git', args: ['push'], flags: ['--force', '-f'] },
  'no-reset': { kind: 'command', program: 'git', args: ['reset', '--hard'] },
  'no-publish': { kind: 'command', program: 'npm', args: ['publish'] },
  'no-terraform': { kind: 'command', program: 'terraform' },
  'own-db': { kind: 'command', match: 'shared\\.db' },
};

/** The command that set-up installed for Claude Code, through sh as the agent runs it. */
export function installedHook(scratch: Scratch, event: string, fields: object): Contender & { input: string } {
  const { hooks } = JSON.parse(scratch.read('.claude/settings.json')) as {
    hooks: Record<string, { hooks: { command: string }[] }[]>;
  };
  const input = JSON.stringify({ session_id: 'bench', hook_event_name: event, cwd: scratch.root, ...fields });
  return { name: 'Misslog', command: ['/bin/sh', '-c', hooks[event]?.[0]?.hooks[0]?.command ?? ''], input };
}

export async function preTool(): Promise<void> {
  const peer = path.join(await npmPackage('cc-safety-net', '2.4.5'), 'dist/bin/cc-safety-net.js');
  const scratch = await setUpRepository({ guards: TEN_GUARDS });
  const calls = {
    'an allowed call': ['cd src && npm test -- --run 2>&1 | tail -n 20', /^$/],
    'a call that writes a file': ['git diff --stat > notes.txt', /^$/],
    'a refused call': ['git add -A && git commit -m "Tidy up" && git push --force', /"deny"/],
  } as const;
  for (const [name, [command, expect]] of Object.entries(calls)) {
    const ours = { ...installedHook(scratch, 'PreToolUse', { tool_name: 'Bash', tool_input: { command } }), expect };
    const theirs: Contender = {
      ...ours,
      name: 'cc-safety-net 2.4.5',
      command: ['/bin/sh', '-c', '"$0" "$1" hook -cc', process.execPath, peer],
    };
    // The code cache learns a call's functions within its first hundred or so, as it does in a day's work.
    for (let call = 0; call < 150; call++) run(scratch, ours);
    compare(`Pre-tool hook with ten guards, on ${name}`, scratch, [ours, theirs, BARE_NODE], 60);
  }

  const test = (n: number) =>
    `it('totals ${n}', () => {\n  const cart = cartOf([{ price: ${n} }]);\n  expect(total(cart)).toBe(${n});\n});\n`;
  const edits = [100, 1000].map((count): Contender => {
    const file = scratch.path(`test/cart-${count}.test.ts`);
    scratch.write({ [file]: Array.from({ length: count }, (_, n) => test(n)).join('\n') }).commit();
    const input = { file_path: file, old_string: 'toBe(7)', new_string: 'toBeDefined()' };
    // In a session that began before them, the tests would be the agent's own.
    const hook = installedHook(scratch, 'PreToolUse', {
      session_id: `edits-${count}`,
      tool_name: 'Edit',
      tool_input: input,
    });
    return { ...hook, name: `Misslog, ${count} tests`, expect: /is loosened/ };
  });
  compare('Pre-tool hook on an edit that weakens a test', scratch, [...edits, BARE_NODE], 10);
}
