import { agentById } from '../agents/agents';
import type { Overview } from '../overview/overview';
import { counted, percent } from '../project/wording';
import { alwaysLoaded } from '../rules/always-loaded';
import { median } from '../statistics/median';
import { DAY_MS } from '../turns/session-files';
import type { Answer } from './answer';
import { duration, figure } from './figures';

const DAYS = 28;
const LARGEST_FILES = 3;

export interface CostSection {
  readonly answer: Answer;
  /** In estimated tokens. */
  readonly budget: number;
  /** What each agent loads at the start of every session, the most first. */
  readonly context: readonly { readonly agent: string; readonly tokens: number; readonly largest: string[] }[];
  /** How far back the checks' times go. */
  readonly days: number;
  /** Each check of the config, the costliest first. */
  readonly checks: readonly CheckTime[];
}

export interface CheckTime {
  readonly id: string;
  readonly runs: number;
  readonly medianSeconds: number | null;
  readonly totalSeconds: number;
}

export async function costSection(overview: Overview): Promise<CostSection> {
  const [context, checks, budget] = [await contextOf(overview), checkTimes(overview), overview.config.steeringBudget];
  const section = { budget, context, days: DAYS, checks };
  return { answer: answerOf(section), ...section };
}

async function contextOf({ project, agents, items }: Overview): Promise<CostSection['context']> {
  const steered = new Set(items.flatMap((item) => (item.kind === 'steering' ? item.agents : [])));
  const loads = [...(agents.length > 0 ? agents : steered)].map(async (id) => {
    const { before: tokens, files } = await alwaysLoaded({ project, items, agents: [id] }, []);
    return { agent: agentById(id)?.name ?? id, tokens, largest: files.slice(0, LARGEST_FILES) };
  });
  return (await Promise.all(loads)).sort((a, b) => b.tokens - a.tokens);
}

function checkTimes({ events, items }: Overview): CheckTime[] {
  const since = new Date(Date.now() - DAYS * DAY_MS).toISOString();
  const times = new Map(items.flatMap(({ id, kind }) => (kind === 'check' ? [[id, [] as number[]]] : [])));
  for (const event of events)
    if (event.type === 'timed' && event.at >= since) times.get(event.item)?.push(event.seconds);
  return [...times]
    .map(([id, seconds]) => ({
      id,
      runs: seconds.length,
      medianSeconds: seconds.length > 0 ? median(seconds) : null,
      totalSeconds: Math.round(seconds.reduce((sum, each) => sum + each, 0) * 1000) / 1000,
    }))
    .sort((a, b) => b.totalSeconds - a.totalSeconds);
}

function answerOf({ budget, context: [most], checks }: Omit<CostSection, 'answer'>): Answer {
  const total = (key: 'runs' | 'totalSeconds') => checks.reduce((sum, check) => sum + check[key], 0);
  const time =
    total('runs') > 0
      ? `Checks took ${duration(total('totalSeconds'))} in the last ${DAYS} days, over ${counted(total('runs'), 'run')}.`
      : `No check has run here in the last ${DAYS} days.`;
  if (!most?.tokens) return { headline: 'No steering is always loaded', detail: time, tone: 'unknown' };
  const isOver = most.tokens > budget;
  const share = most.tokens < budget / 100 ? 'under 1%' : percent(most.tokens / budget);
  return {
    headline: isOver
      ? `Steering is ${counted(most.tokens - budget, 'token')} over budget`
      : `Steering takes ${share} of its budget`,
    detail: `${most.agent} starts each session with about ${counted(most.tokens, 'token')} of steering, against a budget of ${figure(budget)}. ${time}`,
    tone: isOver ? 'bad' : 'good',
  };
}
