import { cpSync } from 'node:fs';
import { agentById } from '../../src/agents/agents';
import type { Action, Answer, HookCall, HookDialect, Moment } from '../../src/agents/formats/hook-dialect';
import { acceptConfig } from '../../src/config/accept';
import { readConfig } from '../../src/config/read-config';
import { answerHook } from '../../src/gate/answer-hook';
import { type Files, Scratch } from '../support/scratch';
import { setUpRepository } from '../support/set-up';

/** A repository whose config is accepted, for tests that call the gate in this process. */
export async function guardedRepository(config: object, files: Files = {}): Promise<Scratch> {
  const scratch = await copyOf(JSON.stringify([config, files]), () =>
    Scratch.repository({ '.misslog/config.json': config, ...files }),
  );
  await acceptConfig(scratch.project, readConfig(scratch.project));
  return scratch;
}

/** What `setUpRepository` gives, for tests that leave the home alone. They share it, with its runtime and its code cache. */
export async function hookedRepository(config: object = {}, files: Files = {}): Promise<Scratch> {
  const copy = await copyOf(`hooked ${JSON.stringify([config, files])}`, async () => {
    const scratch = await copyOf('hooked', setUpRepository);
    scratch.write({ '.misslog/config.json': { version: 1, agents: ['kiro', 'claude'], ...config }, ...files });
    await acceptConfig(scratch.project, readConfig(scratch.project));
    return scratch.commit();
  });
  return new Scratch(copy.root, originals.get('hooked')?.home);
}

const originals = new Map<string, Scratch>();

async function copyOf(key: string, make: () => Scratch | Promise<Scratch>): Promise<Scratch> {
  const known = originals.get(key);
  const original = known?.has('.git') ? known : await make();
  originals.set(key, original);
  const copy = Scratch.folder();
  cpSync(original.root, copy.root, { recursive: true, filter: (file) => !file.endsWith('.sample') });
  return copy;
}

/** One session of an agent, in Misslog's own terms, so that no dialect stands between a test and the answer. */
export class Conversation {
  constructor(
    private readonly scratch: Scratch,
    private readonly session = 'one',
    private readonly isSubagent?: true,
  ) {}

  starts(): Promise<Answer> {
    return this.hook('session-start', {});
  }

  prompt(prompt = 'Go on'): Promise<Answer> {
    return this.hook('prompt', { prompt });
  }

  asks(action: Action): Promise<Answer> {
    return this.hook('pre-tool', { action });
  }

  /** Asks, and really runs the script unless it is refused. */
  async runs(script: string): Promise<Answer> {
    const answer = await this.asks({ kind: 'shell', script });
    const ran = answer.block ? undefined : await this.scratch.run('bash', ['-c', script]);
    if (ran?.exitCode) throw new Error(`${script} failed: ${ran.stderr}`);
    return answer;
  }

  /** Runs a script whose effects cannot be predicted. */
  runsUnseen(script: string): Promise<Answer> {
    this.scratch.write({ '../unseen.sh': script });
    return this.runs('sh -e ../unseen.sh');
  }

  stop(fields: HookCall = {}): Promise<Answer> {
    return this.hook('stop', fields);
  }

  private async hook(moment: Moment, fields: HookCall): Promise<Answer> {
    const call = { session: this.session, isSubagent: this.isSubagent, cwd: this.scratch.root, ...fields };
    let answer: Answer = {};
    const dialect = {
      ...agentById('kiro')?.hooks,
      readCall: () => call,
      reply: (_moment, given) => ((answer = given), {}),
    } as HookDialect;
    const previous = process.cwd();
    process.chdir(this.scratch.root);
    await answerHook('kiro', dialect, moment, {}).finally(() => process.chdir(previous));
    return answer;
  }
}

/** `blocks`, `warns` or `passes`. */
export function outcomeOf({ block, toPerson }: Answer): string {
  return block ? 'blocks' : toPerson ? 'warns' : 'passes';
}
