// What our hook commands must do in every shell. The tests run these in sh, and a script records them in PowerShell.
import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import type { Moment } from '../../src/agents/formats/hook-dialect';
import { installRuntime } from '../../src/setup/runtime';
import { AGENT_IDS, type AgentId, dialectOf, SHELL_CALLS } from './payloads';
import { CLI, type Ran, Scratch } from './scratch';
import { setUpRepository } from './set-up';

export const GUARDED = 'db/会議室é.sql';
export const FIX = 'Écris une migration → 確認.';

export interface ShellCase {
  readonly agent: AgentId;
  readonly moment?: Moment;
  readonly expects: 'refusal' | 'silence' | 'notice';
  readonly script?: string;
  readonly cwd?: string;
  /** `inline`: the agent writes the payload into the command line, as Cursor does. */
  readonly stdin?: 'held open' | 'behind a byte order mark' | 'inline';
  readonly env?: (scratch: Scratch) => Record<string, string>;
  readonly prepare?: (scratch: Scratch) => unknown;
}

export interface Shell {
  readonly side: 'posix' | 'windows';
  readonly program: string;
  readonly env?: Record<string, string>;
  args(command: string): string[];
  inline(command: string, payload: string, scratch: Scratch): string;
}

const templates = new Map<AgentId, Scratch>();

const RUNTIME = '~/.misslog/runtime';
const remove = (file: string) => (scratch: Scratch) => rmSync(scratch.path(file), { recursive: true });
const CONFLICT = '<<<<<<< ours\n(\n=======\n>>>>>>> theirs\n';

const FAULTS: Record<string, (scratch: Scratch) => unknown> = {
  'Misslog is not installed': remove('~/.misslog'),
  'the hook crashes': (scratch) => scratch.write({ [`${RUNTIME}/hook.cjs`]: 'throw new Error("broken")' }),
  'the hook exits 2 by accident': (scratch) => scratch.write({ [`${RUNTIME}/hook.cjs`]: 'process.exit(2)' }),
  'the runtime is damaged': (scratch) =>
    scratch.write({ [`${RUNTIME}/run.sh`]: CONFLICT, [`${RUNTIME}/run.ps1`]: CONFLICT }),
  'the launcher is missing': remove('.misslog'),
  'the launcher has a merge conflict': (scratch) =>
    scratch.write({ '.misslog/hook.sh': CONFLICT, '.misslog/hook.ps1': CONFLICT }),
};

const ofEachAgent = (agent: AgentId): [string, ShellCase][] => [
  [`refuses for ${agent}, from a subfolder`, { agent, expects: 'refusal', cwd: 'db/seed' }],
  [`says nothing to an honest call of ${agent}`, { agent, expects: 'silence', script: 'ls' }],
  [
    `tells ${agent} at the start that Misslog is not installed`,
    { agent, moment: 'session-start', expects: 'notice', prepare: remove('~/.misslog') },
  ],
];

export const SHELL_CASES: Record<string, ShellCase> = {
  ...Object.fromEntries(AGENT_IDS.flatMap(ofEachAgent)),
  ...Object.fromEntries(
    Object.entries(FAULTS).flatMap(([fault, prepare]) =>
      (['kiro', 'copilot'] as const).map((agent) => [
        `lets ${agent} go on when ${fault}`,
        { agent, expects: 'silence', prepare },
      ]),
    ),
  ),
  'answers with stdin held open': { agent: 'kiro', expects: 'refusal', stdin: 'held open' },
  'reads past a byte order mark': { agent: 'cursor', expects: 'refusal', stdin: 'behind a byte order mark' },
  'takes a payload from the command line': { agent: 'cursor', expects: 'refusal', stdin: 'inline' },
  'finds the project after the agent has left it': {
    agent: 'claude',
    expects: 'refusal',
    cwd: '..',
    env: ({ root }) => ({ CLAUDE_PROJECT_DIR: root }),
  },
  'ends its search outside any repository': { agent: 'kiro', expects: 'silence', cwd: '..' },
  'runs no launcher from above the repository': {
    agent: 'kiro',
    expects: 'silence',
    cwd: 'inner',
    prepare: (scratch) => scratch.git('init', '--quiet', 'inner'),
  },
  'keeps NODE_OPTIONS from the pre-tool hook': {
    agent: 'kiro',
    expects: 'refusal',
    env: () => ({ NODE_OPTIONS: '--require ./missing.js' }),
  },
  "runs on an editor's Node that an update has moved": {
    agent: 'kiro',
    expects: 'refusal',
    prepare: (scratch) => lendEditor(scratch, [{ identifier: { id: 'misslog.misslog' } }]),
  },
  'goes inert once the extension is removed': {
    agent: 'kiro',
    expects: 'silence',
    prepare: (scratch) => lendEditor(scratch, []),
  },
};

/** Every path has a space in it, and PATH has no Node. */
export async function runShellCase(shell: Shell, shellCase: ShellCase): Promise<Ran> {
  const { agent, moment = 'pre-tool', script = `rm ${GUARDED}`, stdin, cwd = '.' } = shellCase;
  const scratch = await setUpFor(agent);
  await shellCase.prepare?.(scratch);
  const payload = JSON.stringify({ ...SHELL_CALLS[agent](script), cwd: scratch.root });
  const command = dialectOf(agent).commands(moment)[shell.side];
  const child = execa(
    shell.program,
    shell.args(stdin === 'inline' ? shell.inline(command, payload, scratch) : command),
    {
      cwd: scratch.path(cwd),
      env: { ...scratch.env, PATH: barePath(scratch), ...shell.env, ...shellCase.env?.(scratch) },
      extendEnv: false,
      reject: false,
    },
  );
  if (stdin !== 'inline') child.stdin.write(stdin === 'behind a byte order mark' ? `\uFEFF${payload}` : payload);
  if (stdin !== 'held open') child.stdin.end();
  const { exitCode, stdout, stderr } = await child;
  // Shells word their own errors differently, and name the scratch folder in them.
  return { exitCode, stdout, stderr: stderr.includes(FIX) || stderr === '' ? stderr : '(an error)' };
}

/** Set-up costs several times as much as a case, so it runs once for each agent. What it writes names no folder. */
async function setUpFor(agent: AgentId): Promise<Scratch> {
  const guards = { rooms: { kind: 'paths', paths: [GUARDED], fix: FIX } };
  const template = templates.get(agent);
  const scratch = template ? Scratch.folder() : await setUpRepository({ agents: [agent], guards }, { [GUARDED]: '' });
  const kept = template ?? Scratch.folder();
  for (const [own, copy] of [
    [scratch.root, kept.path('root')],
    [scratch.path('~/.misslog'), kept.path('home')],
  ] as const)
    cpSync(template ? copy : own, template ? own : copy, { recursive: true });
  templates.set(agent, kept);
  return scratch;
}

function barePath(scratch: Scratch): string {
  const folder = scratch.path('~/bin');
  mkdirSync(folder, { recursive: true });
  symlinkSync('/usr/bin/grep', path.join(folder, 'grep'));
  return folder;
}

async function lendEditor(scratch: Scratch, extensions: object[]): Promise<void> {
  const [before, after] = ['1.0.0', '1.1.0'].map((version) => scratch.path(`~/an [editor]/${version}`)) as [
    string,
    string,
  ];
  remove('~/.misslog')(scratch);
  mkdirSync(before, { recursive: true });
  symlinkSync(process.execPath, path.join(before, 'node'));
  scratch.write({ '~/User/profiles/work/extensions.json': extensions });
  const editor = {
    extensionId: 'misslog.misslog',
    extensionsFolder: scratch.path('~/none'),
    userFolder: scratch.path('~/User'),
  };
  await installRuntime({ version: '1.0.0', dist: path.dirname(CLI), node: path.join(before, 'node'), editor });
  renameSync(before, after);
}
