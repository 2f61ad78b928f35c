import { CONSENT_GUARD } from '../guards/consent-guard';
import { firstOfEach, type Ruling, sourcesOf } from '../guards/rulings';
import { describeFinding } from '../project/finding';
import { oneLine } from '../project/wording';
import { hasTurn } from '../turns/session-files';
import { allowCommand } from './allow-command';
import { type Gate, OUR_VOICE, type Verdict } from './gate';
import { judgeCall } from './judge-call';

const SHOWN_FOR_EACH_GUARD = 3;
const MAX_LINE = 2000;
const MAX_NOTED_FILES = 200;

export async function beforeTool(gate: Gate): Promise<Verdict> {
  const { project, call, by } = gate;
  if (!call.action) {
    return {
      unchecked: ['it could not inspect a tool call, as the agent did not say what it would do'],
      does: { opaque: true },
    };
  }
  // The agent has moved into another worktree, or its prompt hook did not fire.
  if (!call.isSubagent && !hasTurn(project, by))
    await (await import('./turn-start')).atSessionStart(gate).catch(() => undefined);
  const { effects, rulings, unchecked } = await judgeCall(gate, call.action, call.cwd ?? project.root);
  const caught = firstOfEach(rulings);
  const [refusals, warnings] = ['block', 'warn'].map((mode) => rulings.filter((ruling) => ruling.mode === mode)) as [
    Ruling[],
    Ruling[],
  ];
  if (refusals.length > 0) {
    const sources = sourcesOf(refusals);
    const command = sources.includes(CONSENT_GUARD) ? undefined : allowCommand(sources, by);
    const wayOut = command ? [`Only the user can lift this, with: ${command}`] : [];
    const toPerson = command && `${OUR_VOICE} refused a call. To allow it for this session, run: ${command}`;
    return {
      block: [`${OUR_VOICE} refused this call.`, ...explain(refusals), ...wayOut].join('\n'),
      toPerson,
      unchecked,
      caught,
    };
  }
  const warning =
    warnings.length > 0
      ? [`${OUR_VOICE} let this call through, with a warning.`, ...explain(warnings)].join('\n')
      : undefined;
  const written = effects.changes.map((change) => change.path).filter((file) => !file.startsWith('../'));
  const opaque =
    !effects.isComplete || written.length < effects.changes.length || written.length > MAX_NOTED_FILES || undefined;
  const wrote = written.length > 0 ? written.slice(0, MAX_NOTED_FILES) : undefined;
  return { toAgent: warning, toPerson: warning, unchecked, caught, does: { wrote, opaque } };
}

function explain(rulings: readonly Ruling[]): string[] {
  return firstOfEach(rulings).flatMap(({ source, fix }) => {
    const own = rulings.filter((ruling) => ruling.source === source);
    const lines = own
      .slice(0, SHOWN_FOR_EACH_GUARD)
      .map((ruling) => oneLine(`${source}: ${describeFinding(ruling)}`, MAX_LINE));
    const more = own.length > lines.length ? [`And ${own.length - lines.length} more like it.`] : [];
    return [...lines, ...more, `Fix: ${oneLine(fix, MAX_LINE)}`];
  });
}
