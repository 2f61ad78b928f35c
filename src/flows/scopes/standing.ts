// What a step is told in every run: its definition, then each scope from the widest to the narrowest, then its example.
import path from 'node:path';
import { SKILL_FILE } from '../../agents/formats/source';
import { listFilesWithoutEvals } from '../../project/git';
import { splitLines } from '../../project/lines';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { listed } from '../../project/wording';
import { type Flow, type FlowStep, nameOfPlace } from '../definitions/flow';
import { kitFolder } from '../definitions/kit-config';
import { attributionIn } from './attribution';
import { carriedTo, type Reader } from './carried';
import { exampleFile, scopeFile } from './scope';
import { type Statement, statementsIn, textOfStatements } from './statements';

/** In characters, so that neither one file nor all of them crowd out the task. */
export const LONGEST_PART = 12_000;
export const STANDING_BUDGET = 32_000;

/** Which part is served first when not all of them fit. */
const PRIORITY = ['step', 'flow', 'user', 'team', 'definition'] as const;

export interface StandingPart {
  readonly title: string;
  readonly scope: (typeof PRIORITY)[number];
  readonly kind: 'instruction' | 'skill' | 'rule' | 'example';
  /** The lines that fit. A built-in's have no path. */
  readonly statements: readonly Statement[];
  /** The files that the agent is told to read, since they are not there in full. */
  readonly toRead?: readonly string[];
}

export interface Standing {
  readonly parts: readonly StandingPart[];
  /** What is missing or was cut, in sentences. */
  readonly notes: readonly string[];
}

export async function standingOf(project: Project, flow: Flow, step: FlowStep, reader: Reader): Promise<Standing> {
  const [named, { rules, unread }] = await Promise.all([namedParts(project, flow, step), carriedTo(project, reader)]);
  const own = { flow: flow.name, step: step.id };
  // A step's loop runs under the step's id.
  const stage = flow.steps.find(({ id }) => id === step.id);
  const loop = stage?.kind === 'stage' ? stage.loop?.id : undefined;
  const written = (file: string) => statementsIn(file, textOf(project, file) ?? '');
  const declared = (texts: readonly string[], mark = '') => declaredIn(project, flow, step, texts, mark);
  const all: StandingPart[] = [
    { title: 'Goal', scope: 'definition', kind: 'instruction', statements: declared([step.description]) },
    ...named.parts,
    { title: 'Guardrails', scope: 'definition', kind: 'rule', statements: declared(step.guardrails, '- ') },
    { title: "The team's rules", scope: 'team', kind: 'rule', statements: rules.team, toRead: unread },
    { title: "This person's rules", scope: 'user', kind: 'rule', statements: rules.user },
    {
      title: 'In this loop',
      scope: 'flow',
      kind: 'instruction',
      statements: loop ? written(scopeFile({ flow: loop })) : [],
    },
    {
      title: 'In every step of this flow',
      scope: 'flow',
      kind: 'instruction',
      statements: written(scopeFile({ flow: flow.name })),
    },
    { title: 'In this step', scope: 'step', kind: 'instruction', statements: written(scopeFile(own)) },
    {
      title: 'An accepted example from another task (follow its form, and not its content)',
      scope: 'step',
      kind: 'example',
      statements: exampleIn(project, exampleFile(own)),
    },
  ];
  const { parts, cut } = withinBudget(
    all.filter(({ statements, toRead }) => textOfStatements(statements) || toRead?.length),
  );
  const tooLong = cut.map(
    (file) => `Not all of ${file} fits into the prompt of "${step.id}", so the agent is told to read it.`,
  );
  return {
    parts,
    notes: [...named.missing.map((name) => `${nameOfPlace(flow)} names ${name}, which was not found.`), ...tooLong],
  };
}

export function readingOrder({ toRead = [] }: StandingPart): string {
  return toRead.length > 0 ? `Read ${listed(toRead)} first.` : '';
}

async function namedParts(
  project: Project,
  flow: Flow,
  step: FlowStep,
): Promise<{ parts: StandingPart[]; missing: string[] }> {
  const files = step.skills.length > 0 ? await listFilesWithoutEvals(project) : [];
  const base = flow.origin === 'kit' ? kitFolder(project) : '';
  const skillFile = (name: string) => files.find((file) => `/${file}`.endsWith(`/skills/${name}/${SKILL_FILE}`));
  const named = [
    ...step.instructions.map(
      (file) => ['instruction', `the instructions ${file}`, path.posix.join(base, file)] as const,
    ),
    ...step.skills.map((name) => ['skill', `the skill "${name}"`, skillFile(name)] as const),
  ].map(([kind, name, file = '']) => ({ kind, name, file, text: file ? textOf(project, file) : undefined }));
  return {
    parts: named.map(({ kind, name, file, text }) => ({
      title: `Follow ${name}`,
      scope: 'definition',
      kind,
      // The agent may have a skill in the person's home.
      statements:
        text === undefined ? declaredIn(project, flow, step, ['Use it if you have it.']) : statementsIn(file, text),
    })),
    missing: named.filter(({ text }) => text === undefined).map(({ name }) => name),
  };
}

/** A text whose tokens were filled in is not found in the file, and gets the line of its step. */
export function declaredIn(
  project: Project,
  flow: Flow,
  step: FlowStep,
  texts: readonly string[],
  mark = '',
): Statement[] {
  const lines = flow.path && texts.length > 0 ? splitLines(textOf(project, flow.path) ?? '') : [];
  const start = Math.max(
    0,
    lines.findIndex((line) => line.replace(/\s/g, '').includes(`"id":${JSON.stringify(step.id)}`)),
  );
  return texts.map((text) => {
    const holding = lines.flatMap((line, index) => (line.includes(JSON.stringify(text)) ? [index] : []));
    return {
      text: mark + text,
      path: flow.path ?? '',
      line: (holding.find((index) => index >= start) ?? holding[0] ?? start) + 1,
    };
  });
}

/** An artefact stays as it is, comments and all. Only a first line that attributes it is ours. */
function exampleIn(project: Project, file: string): Statement[] {
  const lines = (textOf(project, file) ?? '').replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  const learned = attributionIn(lines[0] ?? '');
  return lines.map((text, index) => ({ text, path: file, line: index + 1, learned })).slice(learned ? 1 : 0);
}

/** A part is cut between two lines. What the definition itself says is never cut. */
function withinBudget(all: readonly StandingPart[]): { parts: StandingPart[]; cut: string[] } {
  const rank = ({ scope, kind }: StandingPart) => (kind === 'example' ? PRIORITY.length : PRIORITY.indexOf(scope));
  const isWhole = ({ title }: StandingPart) => title === 'Goal' || title === 'Guardrails';
  const [parts, cut] = [[...all], [] as string[]];
  let left = STANDING_BUDGET;
  for (const part of all.filter((each) => !isWhole(each)).sort((a, b) => rank(a) - rank(b))) {
    let size = 0;
    const room = Math.min(left, LONGEST_PART);
    const over = part.statements.findIndex(({ text }) => (size += text.length + 1) > room);
    left -= Math.min(size, room);
    if (over < 0) continue;
    const files = [...new Set(part.statements.slice(over).map((statement) => statement.path))].filter(Boolean);
    cut.push(...files);
    const toRead = [...new Set([...(part.toRead ?? []), ...files])];
    parts[all.indexOf(part)] = { ...part, statements: part.statements.slice(0, over), toRead };
  }
  return { parts, cut };
}

/** A link that leads out of the repository must not bring someone's private file into a prompt. */
function textOf({ root }: Project, file: string): string | undefined {
  const real = realPath(path.join(root, file));
  return isInside(root, real) ? (orNothing(() => readText(real)) ?? undefined) : undefined;
}
