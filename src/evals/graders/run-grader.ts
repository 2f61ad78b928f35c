import { runCheck, type Wrap } from '../../checks/run-check';
import { matchingFiles } from '../../checks/file-list';
import { commandEnv } from '../../checks/user-path';
import type { ScratchCopy } from '../../copies/scratch-copy';
import { describeFinding } from '../../project/finding';
import { asSentence } from '../../project/wording';
import type { Grader } from '../tasks/task';
import { firstOf } from './diff-graders';
import type { Judgement } from './grade';

/** The agent wrote the code that runs, so it gets no key. Nor does it inherit the npm script or test run that started us. */
const WITHHELD =
  /(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?)(?:_|$)|^(?:npm_(?:package|lifecycle)_|npm_config_local_prefix$|(?:SSH_AUTH_SOCK|OLDPWD|INIT_CWD|NODE_TEST_CONTEXT)$)/i;

/** What the workspace lacks is the agent's to provide. What the machine lacks is not. */
const LACK_OF_THE_WORKSPACE =
  /^ran no test|there is no folder|Missing script|ERR_PNPM_NO_SCRIPT|error Command "|(?:^|\s)\.?[\w.-]+\/\S*: (?:not found|No such file|Permission denied)/;

export interface RunOptions {
  /** Laid over the clean environment. Undefined unsets a variable. */
  readonly env?: NodeJS.ProcessEnv;
  /** The place for a sandbox, as these commands run the agent's code. */
  readonly wrap?: Wrap;
  readonly signal?: AbortSignal;
}

export async function gradeRun(
  copy: ScratchCopy,
  { command, cwd, timeout }: Extract<Grader, { kind: 'run' }>,
  changed: readonly string[],
  { env, wrap, signal }: RunOptions,
): Promise<Judgement> {
  const check = { run: command, cwd, timeout, on: [] };
  const withheld = Object.keys(process.env).filter((name) => WITHHELD.test(name));
  const clean = {
    ...commandEnv(copy.project),
    ...copy.env,
    ...Object.fromEntries(withheld.map((name) => [name, undefined])),
    ...env,
  };
  const files = matchingFiles(check, changed);
  const run = await runCheck(copy.project, 'run', check, files, signal, clean, wrap);
  if (run.status === 'passed') return { verdict: 'pass', detail: 'It passed.' };
  if (run.status === 'failed') return { verdict: 'fail', detail: firstOf(run.findings.map(describeFinding)) };
  const { reason = '', timedOut } = run;
  // Were a timeout an error, code that never ends would be tried again and never count against the agent.
  const isFailure = timedOut === true || LACK_OF_THE_WORKSPACE.test(reason);
  return { verdict: isFailure ? 'fail' : 'error', detail: asSentence(`It ${reason}`) };
}
