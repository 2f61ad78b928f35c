import { AGENTS } from '../../agents/agents';
import type { Agent } from '../../agents/formats/agent';
import { readConfig } from '../../config/read-config';
import { MisslogError } from '../../project/errors';
import { EVALS_PATH, type Project } from '../../project/project';
import { chosenAgent } from '../../runners/runners';
import { namesAskedFor } from '../tasks/read-tasks';
import { readCap } from '../../runners/spending';
import { soundTasks } from '../trials/means';
import { numberIn } from '../trials/options';

const USUAL_SHARDS = 4;
/** GitHub's limit for a matrix. */
const MOST_SHARDS = 256;

/** The flags of `misslog eval workflow`, as they were typed. */
export interface WorkflowChoices {
  readonly agent?: string;
  readonly agentCommand?: string;
  readonly model?: string;
  readonly trials?: string;
  readonly shards?: string;
  readonly maxCost?: string;
  readonly secret?: string;
  readonly reviewers?: boolean;
}

export interface Settled {
  /** Those whose harness is watched. */
  readonly agents: readonly Agent[];
  readonly install?: string;
  /** The variable that the key goes into, and the secret that it comes from. */
  readonly key?: { readonly variable: string; readonly secret: string };
  readonly shards: number;
  /** The options of `eval run`, by the variables that hold them. */
  readonly env: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
}

export async function settleChoices(project: Project, choices: WorkflowChoices): Promise<Settled> {
  const { agentCommand, model = '', secret, maxCost, reviewers } = choices;
  if (`${agentCommand} ${model}`.includes('${{'))
    throw new MisslogError('GitHub would take "${{" for an expression. Pass a key with --secret.');
  if (secret !== undefined && !/^(?!GITHUB_)[A-Z_][A-Z\d_]*$/i.test(secret))
    throw new MisslogError(
      `--secret takes a name of letters, digits and "_" that does not start with GITHUB_, but it is "${secret}".`,
    );
  const tasks = soundTasks(project, namesAskedFor(project, [], reviewers)).length;
  const shards = Number(choices.shards ?? Math.min(USUAL_SHARDS, tasks || 1));
  if (!Number.isInteger(shards) || shards < 1 || shards > MOST_SHARDS)
    throw new MisslogError(`--shards must be a whole number from 1 to ${MOST_SHARDS}, but it is "${choices.shards}".`);
  const env = { EVAL_MODEL: model.trim(), EVAL_TRIALS: String(numberIn(choices, 'trials')) };
  const notes = [
    ...(tasks > 0 ? [] : [`${EVALS_PATH} has no task yet, and the workflow fails until it has one.`]),
    ...(env.EVAL_MODEL
      ? []
      : ['No model is pinned. Set EVAL_MODEL, so that a change of model is a change to this file.']),
  ];

  if (agentCommand !== undefined) {
    if (choices.agent !== undefined || !agentCommand.trim())
      throw new MisslogError('Choose the agent with one of --agent and --agent-command.');
    if (maxCost !== undefined)
      throw new MisslogError('--max-cost cannot hold for a command, which does not say what it spends.');
    const own = 'Add a step that installs what the command needs. Only EVAL_TRIALS and the time limit bound its cost.';
    const key = secret === undefined ? undefined : { variable: secret, secret };
    return { agents: AGENTS, key, shards, env: { EVAL_COMMAND: agentCommand, ...env }, notes: [...notes, own] };
  }
  const id = choices.agent ?? readConfig(project).agents[0];
  if (id === undefined) throw new MisslogError('Choose the agent with one of --agent and --agent-command.');
  const agent = chosenAgent(id);
  const { inCi } = await agent.headless();
  const { amount, unit } = readCap(maxCost ?? inCi.maxCost);
  // Shards beyond the number of tasks spend nothing today, but do once there are more tasks.
  const share = Math.floor((amount * 1e4) / shards) / 1e4;
  const cap = unit === 'tokens' ? `${Math.floor(share)}-tokens` : String(share);
  readCap(cap);
  return {
    agents: [agent],
    install: inCi.install,
    key: { variable: inCi.key, secret: secret ?? inCi.key },
    shards,
    env: { EVAL_AGENT: agent.id, ...env, EVAL_MAX_COST: cap },
    notes: [...notes, `EVAL_MAX_COST caps each shard of ${agent.name}, so a run costs up to ${shards} times that.`],
  };
}
