import path from 'node:path';
import { type CheckRun, runCheck } from '../checks/run-check';
import type { Check } from '../checks/schema';
import { commandEnv } from '../checks/user-path';
import type { ScratchCopy } from '../copies/scratch-copy';
import { encodeLike, readBytes } from '../project/text-file';

/** A break can make a loop endless, and that need not cost the whole timeout. */
const patienceAfter = (seconds: number) => Math.ceil(20 + 5 * seconds);

/** Runs one check again and again in a scratch copy, each time with at most one file changed. */
export class CheckInCopy {
  private timeout: number;

  constructor(
    private readonly copy: ScratchCopy,
    private readonly id: string,
    private readonly check: Check,
    /** What `{files}` stands for, the same in every run. */
    private readonly files: readonly string[],
    private readonly signal: AbortSignal,
  ) {
    this.timeout = check.timeout;
  }

  async untouched(): Promise<CheckRun> {
    const run = await this.run();
    this.timeout = Math.min(this.timeout, patienceAfter(run.seconds));
    return run;
  }

  with(file: string, text: string): Promise<CheckRun> {
    this.copy.write({ path: file, content: encodeLike(readBytes(path.join(this.copy.root, file)), text) });
    return this.run();
  }

  private async run(): Promise<CheckRun> {
    const { copy, signal } = this;
    const env = {
      ...commandEnv(copy.project),
      ...copy.env,
      // Python trusts a compiled file while its source has the same size and second.
      PYTHONDONTWRITEBYTECODE: '1',
    };
    const check = { ...this.check, run: copy.redirect(this.check.run), timeout: this.timeout };
    const run = await runCheck(copy.project, this.id, check, this.files, signal, env);
    signal.throwIfAborted();
    // What a compiler has built stays, as it does between a person's runs.
    await copy.reset({ keepIgnored: true });
    return run;
  }
}
