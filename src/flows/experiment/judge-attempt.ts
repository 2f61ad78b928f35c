// Whether the change of one round is kept.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { textOnDisk } from '../../effects/file-text';
import { sourcesOf } from '../../guards/rulings';
import type { Finding } from '../../project/finding';
import type { FileEdit } from '../../project/plan';
import { asSentence, listed } from '../../project/wording';
import type { StepOf } from '../definitions/flow';
import type { StepContext } from '../engine/context';
import { judgeRun } from '../tree/judge-run';
import { type Attempt, changesOf, guttingIn } from './attempt';
import { gainOf, measure } from './measure';
import { breaksSyntax, type CheckRuns, newFailures, parsesLess, runChecks } from './regressions';
import type { Workbench } from './workbench';

/** keep-checks reads five languages, and spares a file that calls itself generated. */
const SILENCER =
  /(?:\/\/|\/\*|#|<!--) *(?:(?:[\w-]*lint|rubocop|shellcheck|phpcs|biome|pragma warning)[-: ]+(?:disable|ignore)|nolint|noqa)|@Suppress/gi;
const LITERAL = /(?<=(['"/]))[^'"/\n]+(?=\1)/g;

export type Context = StepContext<StepOf<'experiment'>>;

/** The best state so far. */
export interface Best {
  readonly edits: readonly FileEdit[];
  readonly value: number;
  readonly output: string;
  readonly checks: CheckRuns;
}

export interface Verdict {
  /** Absent where the change was not measured, or gave no number. */
  readonly value?: number;
  /** Present where the change is kept, and `reason` where it is not. */
  readonly better?: Best;
  readonly reason?: string;
  readonly checks?: CheckRuns;
  readonly rulings?: readonly Finding[];
  readonly failures?: readonly Finding[];
}

/** The attempt's edits are laid already. What costs least is asked first. */
export async function judgeAttempt(context: Context, bench: Workbench, best: Best, attempt: Attempt): Promise<Verdict> {
  const { run, step, signal, note } = context;
  const [{ metric }, { edits }] = [step, attempt];
  if (attempt.flaw) return { reason: attempt.flaw };
  if (isDeepStrictEqual(edits, best.edits)) return { value: best.value, reason: 'No target was changed.' };
  const gutted = await guttingIn(edits, best.edits, { command: withItsScripts(bench, metric), output: best.output });
  if (gutted) return { reason: gutted };
  const judged = { changes: changesOf(edits), checks: [...step.checks, metric], mayDropFeatures: false };
  const rulings = await judgeRun(bench.copy.project, run, judged, note);
  if (rulings.length > 0) return { rulings, reason: `It breaks ${listed(sourcesOf(rulings))}.` };
  const silenced = edits.find(({ before, after }) => silencersIn(after) > silencersIn(before));
  if (silenced) return { reason: `${silenced.path} switches a rule off.` };

  const { value, output, why } = await measure(bench, metric, signal);
  if (value === undefined) return { reason: asSentence(`The metric ${why}`) };
  const gain = gainOf(metric, best.value, value);
  if (gain <= 0) return { value, reason: 'It is no better.' };
  if (gain <= metric.minEffectSize) return { value, reason: `The gain is not above ${metric.minEffectSize}.` };
  if (parsesLess(best.output, output)) return { value, reason: 'The metric can no longer parse a file.' };
  for (const edit of edits)
    if (await breaksSyntax(edit)) return { value, reason: `${edit.path} can no longer be parsed.` };

  // A metric may write files too, as a linter that fixes does.
  if (step.checks.length > 0) await bench.lay(edits);
  const checks = await runChecks(bench, step.checks, signal);
  const failures = newFailures(best.checks, checks);
  if (failures.length > 0) return { value, checks, failures, reason: `It fails ${listed(sourcesOf(failures))}.` };
  return { value, checks, better: { edits, value, output, checks } };
}

function silencersIn(text: string | null): number {
  return text?.match(SILENCER)?.length ?? 0;
}

/** The command, and the strings and regexes of a script that it starts, which tell what it counts. */
function withItsScripts({ copy }: Workbench, { run, cwd = '' }: Context['step']['metric']): string {
  const scripts = [...run.matchAll(/\b(?:node|tsx|python3?|ruby|(?:ba)?sh) +["']?([\w./-]+)/g)];
  const texts = scripts.map(([, file = '']) => textOnDisk(path.resolve(copy.root, cwd, file)) ?? '');
  return [run, ...texts.flatMap((text) => text.match(LITERAL) ?? [])].join(' ');
}
