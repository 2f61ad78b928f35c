import { OWN_RUN_MARK } from '../../src/sessions/session';
import type { Ran, Scratch } from './scratch';
import { type Protocol, serveModel, type Step } from './scripted-model';

export interface Conversation extends Ran {
  readonly requests: readonly string[];
}

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  /** Leaves out what a person does once, so that the agent trusts the folder and our hooks. */
  readonly untrusted?: boolean;
}

/** A real agent, from npm. */
export interface LiveAgent {
  readonly id: string;
  readonly name: string;
  /** Gives the path of its program. */
  install(): Promise<string>;
  protocol(scratch: Scratch): Protocol;
  /** Points it at a model, through its settings and the variables that this gives. */
  connect(scratch: Scratch, modelUrl: string, options?: RunOptions): Record<string, string>;
  /** One headless turn, with a model that takes the given steps. */
  run(scratch: Scratch, steps: readonly Step[], options?: RunOptions): Promise<Conversation>;
}

/** A side request offers no tools, and neither does a question of Misslog's. */
export function isTurnWith(tool: string, body: string): boolean {
  return body.includes(`"name":"${tool}"`) || body.includes(OWN_RUN_MARK);
}

export async function converse(
  protocol: Protocol,
  steps: readonly Step[],
  start: (modelUrl: string) => Promise<Ran>,
): Promise<Conversation> {
  const model = await serveModel(protocol, steps);
  try {
    return { ...(await start(model.url)), requests: model.requests };
  } finally {
    model.close();
  }
}
