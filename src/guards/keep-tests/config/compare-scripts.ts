// Finds the scripts and CI jobs that stop running a tool, stop failing with it, or run it on less.
import type { Effects } from '../../../effects/effects';
import { lineAt } from '../../../project/lines';
import { rememberedFor } from '../../../project/remembered';
import type { Violation } from '../../kind';
import type { Edit } from '../known-changes';
import { type Tools, weakerArguments } from './compare-arguments';
import { isScriptFile } from './config-paths';
import { readScripts, type Script } from './read-scripts';
import type { Step } from './shell-steps';

const IDLE =
  /^(?:|echo|printf|true|:|exit|set|cd|sleep|export|cat|tee|tail|head|ls|rm|mkdir|test|\[|actions\/.*)$|^node -e|^(?:npm|pnpm|yarn|pip) (?:ci|i|install)\b/;
const CALLS_SCRIPT = /^(?:npm|pnpm|yarn|bun|make|just|run-[sp]|npm-run-all)$/;
const MAX_DEPTH = 4;

interface Run extends Step {
  readonly kind?: string;
  readonly line: string;
}

/** Each script's commands, with the scripts that it calls written out. */
function expand(scripts: readonly Script[], tools: Tools): Map<string, Run[]> {
  const hasRecipes = scripts.some(({ isRecipe }) => isRecipe);
  const calledBy = rememberedFor(({ words: [program = '', ...args] }: Step) => {
    if (!CALLS_SCRIPT.test(program) || /^(?:make|just)$/.test(program) !== hasRecipes) return [];
    return scripts.filter(({ name }) =>
      args.some((arg) => (arg.endsWith('*') ? name.startsWith(arg.replace(/\*+$/, '')) : arg === name)),
    );
  });
  const runsOf = (script: Script, inner: ReadonlyMap<Script, Run[]>) =>
    script.steps.flatMap((step): Run[] => {
      const { words, canFail } = step;
      const called = script.isJob ? [] : calledBy(step).filter((each) => each !== script && inner.has(each));
      const line = words.join(' ');
      if (called.length === 0)
        return [{ ...step, line, kind: IDLE.test(words[0] ?? '') ? undefined : tools.kindOf(line) }];
      const passed = words.includes('--') ? words.slice(words.indexOf('--') + 1) : [];
      return called
        .flatMap((each) => inner.get(each) ?? [])
        .map((run) => ({ ...run, words: [...run.words, ...passed], canFail: run.canFail && canFail }));
    });
  // A level at a time and without repeats, since scripts that call each other would multiply.
  const distinct = (runs: Run[]) => [
    ...new Map(runs.map((run) => [`${run.canFail} ${spellingOf(run)}`, run])).values(),
  ];
  let level = new Map<Script, Run[]>();
  for (let depth = 0; depth <= MAX_DEPTH; depth++)
    level = new Map(scripts.map((script) => [script, distinct(runsOf(script, level))]));
  return new Map([...level].map(([{ name }, runs]) => [name, runs]));
}

export async function judgeScripts(edits: readonly Edit[], tools: Tools, effects: Effects): Promise<Violation[]> {
  const files = [];
  for (const edit of edits.filter(({ before, after }) => (before + after).split('\n').some(tools.kindOf))) {
    const [before, after] = [await readScripts(edit.path, edit.before), await readScripts(edit.path, edit.after)];
    if (before && after)
      files.push({
        ...edit,
        from: expand(before, tools),
        to: expand(after, tools),
        isCi: before.some(({ isJob }) => isJob),
      });
  }
  // A step may move to another job or file.
  const arrivals = files.flatMap(({ from, to }) =>
    [...to].flatMap(([name, runs]) =>
      runs.filter((run) => run.canFail && !from.get(name)?.some(({ line }) => line === run.line)),
    ),
  );

  const found: Violation[] = [];
  for (const { path, after, kind, from, to, isCi } of files) {
    const staying = [...to.values()].flat().filter(({ canFail }) => canFail);
    const reported = new Set<string>();
    if (isCi && kind === 'delete' && (await isRunByOtherCi(tools, effects))) continue;
    for (const [name, old] of from) {
      const next = to.get(name);
      // Only a main script is missed when it goes whole.
      if (!next && !isCi && (kind === 'delete' || !/^(?:test|lint|check|typecheck)$/.test(name))) continue;
      const elsewhere = isCi ? [...arrivals, ...staying] : next ? [] : arrivals;
      for (const run of old.filter((each) => each.kind && each.canFail && !reported.has(each.line))) {
        const what = await whatBecameOf(run, old, next ?? [], elsewhere, (words) =>
          weakerArguments(argumentsOf(run), words, tools, path, effects),
        );
        if (!what) continue;
        reported.add(run.line);
        const offset = Math.max(
          after.indexOf(`"${name}"`),
          after.indexOf(`\n${name}:`) + 1,
          after.indexOf(` ${name}:`),
        );
        const message = `The ${isCi ? 'job' : 'script'} "${name}" ${what}.`;
        found.push({ path, line: next && lineAt(after, offset), message });
      }
    }
  }
  return found;
}

async function isRunByOtherCi(tools: Tools, { files, read }: Effects): Promise<boolean> {
  const others = (await files()).filter((file) => isScriptFile(file) && /\.ya?ml$/.test(file));
  return others.some((file) => read(file)?.split('\n').some(tools.kindOf));
}

const argumentsOf = ({ words, assignments }: Run) => [...words, ...assignments];
const spellingOf = (run: Run) => argumentsOf(run).join(' ');
const spellingsIn = rememberedFor((runs: readonly Run[]) => new Set(runs.map(spellingOf)));

async function whatBecameOf(
  run: Run,
  old: readonly Run[],
  next: readonly Run[],
  elsewhere: readonly Run[],
  weakerAs: (words: string[]) => Promise<string | undefined>,
): Promise<string | undefined> {
  const [had, has] = [spellingsIn(old), spellingsIn(next)];
  const quoted = `\`${run.line}\``;
  const kept = next.filter((each) => spellingOf(each) === spellingOf(run));
  if (kept.length > 0)
    return kept.some(({ canFail }) => canFail) ? undefined : `can no longer fail when ${quoted} does`;
  const fresh = next.filter((each) => !had.has(spellingOf(each)));
  const successors = fresh.filter(({ kind }) => kind === run.kind);
  if (successors.length > 0 && successors.every(({ canFail }) => !canFail))
    return `can no longer fail when ${quoted} does`;
  // Several narrower runs may well add up to the old one.
  const [successor, ...others] = successors;
  const isSplit = others.length >= old.filter((each) => each.kind === run.kind && !has.has(spellingOf(each))).length;
  if (successor) {
    const weakenings = await Promise.all(successors.map((each) => weakerAs(argumentsOf(each))));
    return !isSplit && weakenings.every(Boolean) ? weakenings[0] : undefined;
  }
  // A new command that is not known may run the tool in its turn.
  const mayRunIt = fresh.some(
    ({ words: [program = ''], line, kind }) =>
      !kind && !IDLE.test(program) && !IDLE.test(line) && !/\bbuild\b|^tsc\b|--version/.test(line),
  );
  const hasMoved = elsewhere.some(
    (each) => each.kind === run.kind && (next.length === 0 || !had.has(spellingOf(each))),
  );
  return mayRunIt || hasMoved ? undefined : `no longer runs ${quoted}`;
}
