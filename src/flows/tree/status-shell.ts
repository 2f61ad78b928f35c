// Node copies its whole address space to start a process, which takes about as long as `git status` itself.
// A run asks for the status in every round, so a small shell that stays alive starts git instead.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { git } from '../../project/git';
import type { Project } from '../../project/project';
import { quoteForShell } from '../../shell/quote';

/** The entries of a status end in one NUL each, and none is empty. */
const END = /\0\0(\d+)\n$/;

export class StatusShell {
  private shell?: ChildProcessByStdio<Writable, Readable, null>;

  constructor(private readonly project: Project) {
    if (process.platform === 'win32') return;
    const forget = () => (this.shell = undefined);
    this.shell = spawn('/bin/sh', [], { cwd: project.root, detached: true, stdio: ['pipe', 'pipe', 'ignore'] })
      .on('error', forget)
      .on('exit', forget);
    this.shell.stdin.on('error', forget);
    this.shell.stdout.setEncoding('utf8');
  }

  /** Whatever goes wrong, or while the shell is busy, git is started in the usual way, and says what is wrong. */
  readonly status = async (args: readonly string[]): Promise<string> =>
    (await this.ask(args)) ?? git(this.project, args);

  close(): void {
    this.shell?.stdin.end();
    this.shell = undefined;
  }

  private ask(args: readonly string[]): Promise<string | undefined> | undefined {
    if (!this.shell || this.shell.stdout.listenerCount('data') > 0) return undefined;
    const { stdin, stdout } = this.shell;
    return new Promise((resolve) => {
      let [output, tail] = ['', ''];
      const finish = (answer?: string) => {
        stdout.off('data', hear).off('close', giveUp);
        resolve(answer);
      };
      const giveUp = () => finish();
      const hear = (chunk: string) => {
        [output, tail] = [output + chunk, (tail + chunk).slice(-8)];
        const [mark, code] = END.exec(tail) ?? [];
        if (mark) finish(code === '0' ? output.slice(0, -mark.length) : undefined);
      };
      stdout.on('data', hear).on('close', giveUp);
      stdin.write(
        `git --no-optional-locks ${args.map(quoteForShell).join(' ')} < /dev/null; printf '\\000\\000%s\\n' $?\n`,
      );
    });
  }
}
