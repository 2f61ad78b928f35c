// Show Effective Harness: all that reaches a step's agent, or an agent by itself, and where each part is written.
import { AGENTS, agentById } from '../../agents/agents';
import type { Item } from '../../harness/item';
import { MisslogError } from '../../project/errors';
import { orNothing } from '../../project/or-nothing';
import { absolutePath } from '../../project/paths';
import { readText } from '../../project/text-file';
import { counted, listed } from '../../project/wording';
import type { Harness } from '../../rules/harness';
import { sentencesIn } from '../../steering/sentences';
import type { Flow, FlowStep } from '../definitions/flow';
import { toolsOf, withAgent } from '../engine/choose-workers';
import type { Settings } from '../runs/run';
import type { Attribution } from './attribution';
import { levelOf, type Reader } from './carried';
import { exampleFile, type FlowScope, scopeFile, stepsIn } from './scope';
import { declaredIn, standingOf, type StandingPart } from './standing';
import { LIST_MARK, statementsIn } from './statements';

export interface Entry {
  readonly kind: StandingPart['kind'] | 'guard' | 'check' | 'hook';
  readonly scope: StandingPart['scope'];
  /** Misslog puts it into the `prompt`, the `agent` loads it by itself, or `misslog` judges by it. */
  readonly through: 'prompt' | 'agent' | 'misslog';
  readonly text: string;
  /** Null for what is built in. */
  readonly path: string | null;
  readonly line: number | null;
  /** Where it does not always hold. */
  readonly applies?: string;
  readonly learned?: Attribution;
}

export interface Effective extends Partial<FlowScope> {
  readonly title: string;
  /** Null for a command, a local model, or an agent that is chosen only when the run starts. */
  readonly agent: string | null;
  /** The prompt's come first, in its order. */
  readonly entries: readonly Entry[];
  /** Where a person writes for this flow and this step, whether or not the files are there yet. A loop has one. */
  readonly files?: { readonly flow: string; readonly step?: string; readonly example: string };
  readonly notes: readonly string[];
}

/** One for each step in the scope. `given` is what a run would be started with. */
export async function effectiveOfSteps(harness: Harness, scope: FlowScope, given: Settings = {}): Promise<Effective[]> {
  const { flow, steps } = stepsIn(harness.project, scope);
  const settings = await withAgent(harness.project, flow, given).catch(() => given);
  return Promise.all(steps.map((step) => effectiveOfStep(harness, flow, step, settings)));
}

export function effectiveOfAgent(harness: Harness, id: string): Effective {
  const agent = agentById(id);
  if (!agent)
    throw new MisslogError(
      `--agent must be ${listed(
        AGENTS.map((each) => each.id),
        'or',
      )}, but it is "${id}".`,
    );
  return { title: agent.name, agent: id, entries: aroundAgent(harness, { agent: id, isCleanHome: false }), notes: [] };
}

async function effectiveOfStep(harness: Harness, flow: Flow, step: FlowStep, settings: Settings): Promise<Effective> {
  const chosen = (step.agent ?? step.agentCommand) === undefined ? settings : step;
  const agent = agentById(chosen.agent ?? '');
  const reader = { agent: agent?.id, isCleanHome: toolsOf(step, settings) === 'all' };
  const { parts, notes } = await standingOf(harness.project, flow, step, reader);
  const own = { flow: flow.name, step: step.id };
  const isOpen = (chosen.agent ?? chosen.agentCommand) === undefined;
  return {
    ...own,
    title: `${flow.steps.length > 1 ? `${flow.name}, step ${step.id}` : flow.name}${agent ? `, with ${agent.name}` : ''}`,
    agent: agent?.id ?? null,
    entries: [...[...parts, ownText(harness, flow, step)].flatMap(entriesOf), ...aroundAgent(harness, reader)],
    files: {
      flow: scopeFile({ flow: flow.name }),
      step: flow.steps.length > 1 ? scopeFile(own) : undefined,
      example: exampleFile(own),
    },
    notes: [
      ...notes,
      ...(isOpen ? ['Its agent is chosen when the run starts. This is what a command would get.'] : []),
      ...(reader.isCleanHome ? ['It runs in a clean home, without your own steering, skills and hooks.'] : []),
    ],
  };
}

/** What closes each of its prompts. */
function ownText({ project }: Harness, flow: Flow, step: FlowStep): StandingPart {
  const loop = step.kind === 'stage' ? step.loop : step;
  const texts = [
    step.kind === 'stage' ? step.prompt : undefined,
    ...(loop?.kind === 'workflow' ? loop.rubric : []),
    loop?.fixPrompt,
  ];
  const statements = declaredIn(
    project,
    flow,
    step,
    texts.flatMap((text) => text ?? []),
  );
  return { title: step.id, scope: 'definition', kind: 'instruction', statements };
}

/** A skill and an example are one entry each, and every other line is one of its own. */
function entriesOf({ title, kind, scope, statements, toRead = [] }: StandingPart): Entry[] {
  const said = statements.filter(({ text }) => text.trim());
  const whole = kind === 'skill' ? title : kind === 'example' ? `An example of ${counted(said.length, 'line')}` : '';
  const about = { kind, scope, through: 'prompt' } as const;
  return [
    ...said.slice(0, whole ? 1 : undefined).map(({ text, path, line, learned }) => ({
      ...about,
      text: whole || text.replace(LIST_MARK, ''),
      ...(path ? { path, line } : { path: null, line: null }),
      learned,
    })),
    ...toRead.map((path) => ({ ...about, text: `Read ${path} first.`, path, line: 1 })),
  ];
}

function aroundAgent({ project, items }: Harness, { agent = '', isCleanHome }: Reader): Entry[] {
  const entryOf = (item: Item): Entry[] => {
    const { kind, label, path, line } = item;
    const [scope, applies] = [levelOf(project, path), item.applies === 'always' ? undefined : item.applies];
    if (kind === 'guard' || kind === 'check')
      return [{ kind, scope, through: 'misslog', text: label, path, line, applies }];
    if (!item.agents.includes(agent) || (isCleanHome && scope === 'user')) return [];
    const about = { scope, through: 'agent', path, applies } as const;
    if (kind !== 'steering') return [{ ...about, kind, text: label, line }];
    const text = orNothing(() => readText(absolutePath(project.root, path))) ?? '';
    const statements = new Map(statementsIn(path, text).map((each) => [each.line, each]));
    return sentencesIn(text)
      .filter((sentence) => !/^#*(?: |$)/.test(statements.get(sentence.line)?.text.trimStart() ?? ''))
      .map((sentence) => ({
        ...about,
        kind: 'rule',
        text: sentence.text.replace(/\s*<!--[^]*?-->/g, ''),
        line: sentence.line,
        learned: statements.get(sentence.endLine)?.learned,
      }));
  };
  const rank = ({ through, scope }: Entry) => (through === 'agent' ? Number(scope === 'user') : 2);
  return items.flatMap(entryOf).sort((a, b) => rank(a) - rank(b));
}
