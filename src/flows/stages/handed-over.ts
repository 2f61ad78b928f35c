// All that a step learns of the others.
import type { FileChange } from '../../effects/effects';
import { maskSecrets } from '../../inbox/mask-secrets';
import { withoutIgnored } from '../../project/git';
import { bothEnds } from '../../runners/work-record';
import type { StepContext } from '../engine/context';
import { bullets, fenced, type PromptPart } from '../engine/prompt';
import { shownDiff } from '../loops/grade-rubric';
import { type Artefacts, asArtefact, type Version } from './artefacts';
import type { Stage } from './stage-schema';

const SHOWN_ARTEFACT = 60_000;

/** The artefacts that it reads and, where the work has come back, its own last version and the one that sent it. */
export async function handedOver(context: StepContext<Stage>, artefacts: Artefacts): Promise<PromptPart[]> {
  const { step, run } = context;
  for (const name of step.reads) await writeIfGiven(context, artefacts, name);
  const sender = run.visits.at(-2);
  const from = run.flow.steps.find(({ id }) => id === sender?.step && sender.state === 'go-to');
  const names = new Set([...step.reads, ...(from?.kind === 'stage' ? [from.writes] : []), step.writes]);
  const isFromEarlier = (version: Version) => version.artefact !== step.writes || version.visit < run.visits.length - 1;
  return [...names].flatMap((name) => {
    const version = artefacts.current(name);
    if (!version || !isFromEarlier(version)) return [];
    const comments = artefacts.decisions.flatMap(({ artefact, action, comment }) =>
      artefact === name && comment && (name === step.writes || !['retry', 'send-back'].includes(action))
        ? [comment.replaceAll('\n', '\n  ')]
        : [],
    );
    const title = name === step.writes ? `Your last "${name}"` : `The artefact "${name}"`;
    return [
      {
        title: version.by === 'person' ? `${title}, as a person edited it` : title,
        text: fenced(bothEnds(artefacts.textOf(version), SHOWN_ARTEFACT)),
      },
      { title: `What a person said of "${name}"`, text: bullets(comments) },
    ];
  });
}

async function writeIfGiven(context: StepContext<Stage>, artefacts: Artefacts, name: string): Promise<void> {
  const { step, run } = context;
  if (name !== 'diff' && name !== 'impact') return;
  const others = step.reads.flatMap((each) => (each === name ? [] : (artefacts.current(each) ?? [])));
  const text =
    name === 'diff'
      ? await diffText(context)
      : await impactText(context, others.map((each) => artefacts.textOf(each)).join('\n'));
  const last = artefacts.current(name);
  if (last && artefacts.textOf(last) === asArtefact(text)) return;
  await artefacts.add({ artefact: name, step: step.id, visit: run.visits.length - 1, by: 'misslog' }, text);
  await artefacts.save();
}

async function diffText(context: StepContext): Promise<string> {
  return (await shownDiff(await sourceChanges(context))) || 'The run has changed nothing.';
}

async function impactText(context: StepContext, read: string): Promise<string> {
  return maskSecrets(await (await import('./impact-map')).impactMap(context, read));
}

/** Without what git ignores, such as what a check leaves behind. */
export async function sourceChanges({ project, tree }: StepContext): Promise<FileChange[]> {
  const changes = await tree.changes();
  const kept = new Set(
    await withoutIgnored(
      project,
      changes.map(({ path }) => path),
    ),
  );
  return changes.filter(({ path }) => kept.has(path));
}
