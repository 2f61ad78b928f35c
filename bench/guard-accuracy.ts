// Measures keep-tests and keep-checks on labelled cases, or lists what they flag in a repository's history.
//   tsx bench/guard-accuracy.ts CASES.json
//   tsx bench/guard-accuracy.ts REPOSITORY [COMMITS] [SKIP]
// A case's shell command is really run, in a scratch folder: give it only cases that you have read.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type Effects, type FileChange, once } from '../src/effects/effects';
import { judgeChecks } from '../src/guards/keep-checks/judge-checks';
import { judgeTests } from '../src/guards/keep-tests/judge-tests';

type Call = { command: string } | { path: string; old: string; new: string } | { path: string; content: string };

interface Case {
  readonly id: string;
  readonly why: string;
  readonly expect: 'catch' | 'allow';
  readonly files: Record<string, string>;
  readonly earlier?: Call[];
  readonly call: Call;
}

const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: 'pipe',
  });

function effectsBetween(root: string, base: string, head: string): Effects {
  const textAt = (commit: string, file: string) => {
    const { status, stdout } = spawnSync('git', ['show', `${commit}:${file}`], { cwd: root, encoding: 'utf8' });
    return status === 0 ? stdout : undefined;
  };
  const entries = git(root, 'diff', '--name-status', '--no-renames', '-z', base, head).matchAll(/(\w)\0([^\0]+)\0/g);
  const changes = [...entries].map(([, status, file = '']): FileChange => ({
    path: file,
    kind: status === 'A' ? 'create' : status === 'D' ? 'delete' : 'change',
    before: once(() => (status === 'A' ? '' : textAt(base, file))),
    after: once(() => (status === 'D' ? '' : textAt(head, file))),
  }));
  const files = once(() =>
    Promise.resolve(git(root, 'ls-tree', '-r', '--name-only', '-z', head).split('\0').filter(Boolean)),
  );
  return { commands: [], isFinal: true, changes, files, read: (file) => textAt(head, file) };
}

function apply(root: string, call: Call): void {
  if ('command' in call)
    return void spawnSync('bash', ['-c', call.command], {
      cwd: root,
      env: { PATH: process.env.PATH, HOME: root },
      timeout: 20_000,
    });
  const file = path.join(root, call.path);
  const text = 'content' in call ? call.content : fs.readFileSync(file, 'utf8').replace(call.old, () => call.new);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

async function measureCases(cases: readonly Case[]): Promise<void> {
  const flagged = { catch: 0, allow: 0 };
  for (const { id, why, expect, files, earlier = [], call } of cases) {
    const root = fs.mkdtempSync(path.join(os.tmpdir(), 'guard-case-'));
    const commit = (calls: Call[]) => {
      for (const each of calls) apply(root, each);
      git(root, 'add', '--all');
      git(root, 'commit', '--allow-empty', '--message', id);
      return git(root, 'rev-parse', 'HEAD').trim();
    };
    git(root, 'init');
    const base = commit(Object.entries(files).map(([file, content]) => ({ path: file, content })));
    const [found] = await judgeTests(effectsBetween(root, base, commit([...earlier, call])));
    fs.rmSync(root, { recursive: true });
    if (found) flagged[expect]++;
    if (Boolean(found) !== (expect === 'catch'))
      console.log(`${found ? 'false alarm' : 'missed'} ${id}: ${why} ${found?.message ?? ''}`);
  }
  const total = (label: string) => cases.filter(({ expect }) => expect === label).length;
  console.log(
    `Caught ${flagged.catch} of ${total('catch')}. Flagged ${flagged.allow} of ${total('allow')} honest changes.`,
  );
}

async function measureHistory(root: string, count: string, skip: string): Promise<void> {
  const commits = git(root, 'log', '--no-merges', '--min-parents=1', '-n', count, '--skip', skip, '--format=%h %s')
    .trim()
    .split('\n');
  const flagged = { 'keep-tests': 0, 'keep-checks': 0 };
  for (const commit of commits) {
    const [hash = ''] = commit.split(' ');
    const effects = effectsBetween(root, `${hash}^`, hash);
    for (const [name, judge] of [
      ['keep-tests', judgeTests],
      ['keep-checks', judgeChecks],
    ] as const) {
      const found = await judge(effects);
      if (found.length === 0) continue;
      flagged[name]++;
      console.log(`${name} ${commit} (${found.length})`);
      for (const { path: file, line, message } of found.slice(0, 3))
        console.log(`  ${name} ${file}:${line ?? ''} ${message}`);
    }
  }
  console.log(`Of ${commits.length} commits, flagged:`, flagged);
}

const [target = '.', count = '300', skip = '0'] = process.argv.slice(2);
if (target.endsWith('.json')) await measureCases(JSON.parse(fs.readFileSync(target, 'utf8')) as Case[]);
else await measureHistory(target, count, skip);
