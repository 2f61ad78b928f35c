import * as z from 'zod/mini';
import { agentById, AGENTS } from '../../agents/agents';
import { messageOf } from '../../project/errors';
import { isRecord } from '../../project/jsonc';
import type { Project } from '../../project/project';
import type { Flaw } from '../../project/validation';
import { listed } from '../../project/wording';
import type { Flow, Place } from '../definitions/flow';
import { loopSchema, type LoopStep } from '../definitions/loop-schema';
import { parseDefinition } from '../definitions/parse-definition';
import { GIVEN, plainName, type Stage, stageFields, stageSchema } from './stage-schema';

export const FLOWS_PATH = '.misslog/flows';

const FIELDS = [...Object.keys(stageFields), 'writes', 'loop'];

/** `loopCalled` throws where there is no such loop, or it cannot run. */
export function readFlowFile(
  project: Project,
  place: Place,
  text: string,
  loopCalled: (name: string) => LoopStep,
): Flow {
  const loop = z.transform((given: unknown, { issues }) => {
    try {
      if (typeof given === 'string') return loopCalled(given);
    } catch (error) {
      issues.push({ code: 'custom', input: given, message: `cannot be used. ${messageOf(error)}` });
    }
    // A loop's id finds its scope, and one that is written out has none.
    return isRecord(given) ? { kind: 'convergence', ...given, id: '(no name)' } : given;
  });
  const step = z.looseObject({
    ...stageFields,
    timeoutMs: z.optional(stageFields.timeoutMs.def.innerType),
    writes: z.optional(plainName),
    loop: z.optional(z.pipe(loop, loopSchema)),
  });
  const steps = z
    .array(step)
    .check(z.minLength(1))
    .check(({ value, issues }) => {
      if (issues.length > 0) return;
      for (const { path, message } of value.flatMap((_, index) => flawsOf(value, index)))
        issues.push({ code: 'custom', input: value, path: [...path], message });
    });
  const file = parseDefinition(
    project,
    place,
    text,
    z.object({ description: z._default(z.string(), ''), needsTask: z.optional(z.boolean()), steps }),
  );
  return { ...place, ...file, steps: file.steps.map(asStage) };
}

type Written = Omit<Stage, 'kind' | 'writes' | 'timeoutMs'> & Partial<Pick<Stage, 'writes' | 'timeoutMs'>>;

/** What the step does not say, its loop may. */
function asStage(step: Written): Stage {
  const { loop } = step;
  const { agent, agentCommand, model } = (step.agent ?? step.agentCommand) || !loop ? step : loop;
  return stageSchema.parse({
    ...step,
    ...{ kind: 'stage', writes: artefactOf(step), agent, agentCommand, model: step.model ?? model },
    description: step.description || loop?.description,
    timeoutMs: step.timeoutMs ?? loop?.timeoutMs,
    tools: step.tools ?? loop?.tools,
    skills: [...step.skills, ...(loop?.skills ?? [])],
    instructions: [...step.instructions, ...(loop?.instructions ?? [])],
    guardrails: [...step.guardrails, ...(loop?.guardrails ?? [])],
  });
}

function artefactOf({ id, writes = id }: Written): string {
  return writes;
}

function flawsOf(steps: readonly Written[], index: number): Flaw[] {
  const [step, earlier] = [steps[index], steps.slice(0, index)];
  if (!step) return [];
  const flaws: Flaw[] = [];
  const refuse = (isWrong: unknown, field: string | (string | number)[], message: string) => {
    if (isWrong) flaws.push({ path: [index, ...[field].flat()], message });
  };
  // Two names that differ only in case are one file on some disks.
  const isAmong = (name: string, names: readonly string[]) =>
    names.some((each) => each.toLowerCase() === name.toLowerCase());
  const [ids, readable] = [earlier.map(({ id }) => id), [...earlier.map(artefactOf), ...GIVEN]];
  const { id, agent, sendBack, ifTrivial, loop } = step;

  // A misspelt "checkpoint" would let the run go past a person.
  for (const key of Object.keys(step))
    refuse(!FIELDS.includes(key), key, `is no field of a step. There are ${listed(FIELDS)}.`);
  if (isAmong(id, ids)) refuse(true, 'id', `is "${id}", as an earlier step's is.`);
  else
    refuse(
      isAmong(artefactOf(step), readable),
      step.writes ? 'writes' : 'id',
      `names the artefact "${artefactOf(step)}", which ${isAmong(artefactOf(step), GIVEN) ? 'Misslog' : 'an earlier step'} writes.`,
    );
  step.reads.forEach((name, at) =>
    refuse(
      !readable.includes(name),
      ['reads', at],
      `is "${name}", which no earlier step writes. It can read ${listed(readable)}.`,
    ),
  );
  refuse(
    agent && !agentById(agent),
    'agent',
    `must be ${listed(
      AGENTS.map((each) => each.id),
      'or',
    )}, but it is "${agent}". A program goes into "agentCommand".`,
  );
  refuse(agent && step.agentCommand, 'agentCommand', 'cannot stand beside "agent". Choose one.');
  refuse(!step.prompt && !loop, 'prompt', 'is missing. A step needs a prompt, a loop or both.');
  refuse(
    loop?.kind === 'experiment',
    'loop',
    'is an experiment, whose result is a plan that later steps would not see.',
  );
  refuse(loop && step.tools === 'read-only', 'tools', 'cannot be "read-only" in a step with a loop.');
  refuse(
    step.drafts > 1 && (step.tools !== 'read-only' || !step.checkpoint),
    'drafts',
    'needs a "read-only" step with a checkpoint.',
  );
  for (const field of ['gates', 'sendBack', 'remember'] as const)
    refuse(step[field] && step.tools !== 'read-only', field, 'needs a step whose "tools" are "read-only".');
  refuse(sendBack && !ids.includes(sendBack.to), ['sendBack', 'to'], `is "${sendBack?.to}", which is no earlier step.`);
  refuse(
    ifTrivial && (index > 0 || !steps.slice(1).some((later) => later.id === ifTrivial)),
    'ifTrivial',
    'must stand on the first step, and name a later one.',
  );
  return flaws;
}
