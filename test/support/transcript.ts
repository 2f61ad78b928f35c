import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Scratch } from './scratch';

/** Writes a transcript as Claude Code does, a line at a time. */
export class Transcript {
  readonly file: string;
  private count = 0;
  /** When the next line is written. Each moves it on by a second. */
  at = Date.now() - 60_000;

  constructor(
    private readonly scratch: Scratch,
    readonly id = 'one',
    public cwd = scratch.root,
  ) {
    this.file = scratch.path(`~/.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}/${id}.jsonl`);
    mkdirSync(path.dirname(this.file), { recursive: true });
  }

  prompt(content: string): this {
    return this.add({ type: 'user', message: { role: 'user', content } });
  }

  reply(text: string): this {
    return this.answer({ type: 'text', text }, 'end_turn');
  }

  call(name: string, input: object, result: string | null = 'ok'): this {
    const id = `toolu_${this.id}_${this.count}`;
    this.answer({ type: 'tool_use', id, name, input }, 'tool_use');
    const content = [{ type: 'tool_result', tool_use_id: id, content: result }];
    return result === null ? this : this.add({ type: 'user', message: { role: 'user', content } });
  }

  fails(name: string, input: object, result = 'Exit code 1'): this {
    const id = `toolu_${this.id}_${this.count}`;
    const content = [{ type: 'tool_result', tool_use_id: id, content: result, is_error: true }];
    return this.call(name, input, null).add({ type: 'user', message: { role: 'user', content } });
  }

  loads(...files: string[]): this {
    const listed = files.map((file) => ({ path: this.scratch.path(file), type: 'Project' }));
    return this.add({ type: 'attachment', attachment: { type: 'instructions', files: listed } });
  }

  add(record: object): this {
    const timestamp = new Date((this.at += 1000)).toISOString();
    const envelope = { uuid: `${this.id}-${this.count++}`, timestamp, cwd: this.cwd, sessionId: this.id };
    return this.append(`${JSON.stringify({ ...record, ...envelope })}\n`);
  }

  append(text: string): this {
    appendFileSync(this.file, text);
    return this;
  }

  private answer(block: object, stop_reason: string): this {
    const usage = { input_tokens: 100, output_tokens: 10 };
    const message = {
      id: `msg_${this.id}_${this.count}`,
      role: 'assistant',
      model: 'scripted',
      content: [block],
      stop_reason,
      usage,
    };
    return this.add({ type: 'assistant', message });
  }
}
