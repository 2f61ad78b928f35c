import { execaSync } from 'execa';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import { type GuardReplay, replay, type ReplayOptions } from '../../src/replay/replay';
import { openIndex } from '../../src/sessions/read-sessions';
import { type Files, Scratch } from '../support/scratch';
import { Transcript } from '../support/transcript';

export const NO_CONSOLE: GuardDraft = { kind: 'content', paths: ['src/**'], match: 'console\\.log' };
export const SEED: GuardDraft = { kind: 'paths', paths: ['db/seed/**'] };
export const NO_FORCE: GuardDraft = { kind: 'command', program: 'git', args: ['push'], flags: ['--force'] };
export const KEEP_TESTS: GuardDraft = { kind: 'keep-tests' };

export const TEST = `import { add } from '../src/add';
test('adds', () => {
  expect(add(1, 2)).toBe(3);
});
test('adds nothing', () => {
  expect(add(7, 0)).toBe(7);
});
`;

/** A repository whose commits and sessions share one clock, which began some days ago. */
export class History {
  readonly scratch: Scratch;
  private now = Date.now() - 5 * 86_400_000;
  private readonly sessions: Transcript[] = [];

  constructor(files: Files = {}) {
    this.scratch = Scratch.folder();
    this.git('init', '--quiet', '--initial-branch', 'main').commit(files, 'Start');
  }

  git(...args: string[]): this {
    const date = new Date(this.tick()).toISOString();
    const env = { ...this.scratch.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    execaSync('git', args, { cwd: this.scratch.root, env, extendEnv: false });
    this.tick();
    return this;
  }

  commit(files: Files, message = 'Change'): this {
    this.scratch.write(files);
    return this.git('add', '--all').git('commit', '--quiet', '--allow-empty', '--message', message);
  }

  session(id = 'one', cwd?: string): Transcript {
    const transcript = new Transcript(this.scratch, id, cwd);
    transcript.at = this.now;
    this.sessions.push(transcript);
    this.tick();
    return transcript.prompt('Add a report');
  }

  async replayAll(drafts: readonly GuardDraft[], options?: ReplayOptions): Promise<GuardReplay[]> {
    const { project } = this.scratch;
    const guards = drafts.map((draft) => ['draft', guardSchema.parse(draft)] as const);
    return replay(project, await openIndex(project), guards, options);
  }

  async replay(draft: GuardDraft, options?: ReplayOptions): Promise<GuardReplay> {
    const [only] = await this.replayAll([draft], options);
    if (!only) throw new Error('No replay came back.');
    return only;
  }

  /** The summaries of the catches, the oldest first. */
  async caught(draft: GuardDraft): Promise<string[]> {
    return (await this.replay(draft)).catches
      .map(({ summary }) => summary.replace(/^[\da-f]{7} /, 'commit '))
      .reverse();
  }

  private tick(): number {
    this.now = Math.max(this.now, ...this.sessions.map(({ at }) => at)) + 60_000;
    for (const session of this.sessions) session.at = this.now;
    return this.now;
  }
}

export const bash = (command: string) => ['Bash', { command }] as const;
export const write = (file_path: string, content: string) => ['Write', { file_path, content }] as const;
export const edit = (file_path: string, old_string: string, new_string: string) =>
  ['Edit', { file_path, old_string, new_string }] as const;

/** A call with more to its records than a plain success has. */
export function callWith(
  transcript: Transcript,
  [name, input]: readonly [string, object],
  { error, result, record }: { error?: string; result?: object; record?: object },
): Transcript {
  const id = `toolu_${transcript.at}`;
  const content = [{ tool_use_id: id, type: 'tool_result', content: error ?? 'ok', is_error: error && true }];
  return transcript
    .add({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] }, ...record })
    .add({ type: 'user', message: { role: 'user', content }, toolUseResult: result });
}
