// The two proposals that end an absence.
import { posix } from 'node:path';
import { dropFromJournal, readJournal } from '../../changes/journal';
import { acceptEdit } from '../../config/accept';
import { addMechanisms, removeMechanism } from '../../misses/edit-log';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import { askGit, splitNames } from '../../project/git';
import { absolutePath, ownPath } from '../../project/paths';
import { type FileEdit, planFile } from '../../project/plan';
import { CONFIG_PATH } from '../../project/project';
import { editsWithout } from '../../rules/without-item';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import { answerTo } from './answer';
import { restoringEdits } from './restore';
import { withEntryBack } from './restore-json';
import { holdProposals, rowsNaming } from './start';
import { isOpen, plansOf, routeOf, type Absence, absencesOf, writeAbsence } from './absences';

/** By default the one that is under way. One that was left out can be named. */
export function absenceToEnd({ project }: Pick<Situation, 'project'>, id?: string): Absence {
  const absence = absencesOf(project).findLast((each) =>
    id === undefined ? isOpen(each) : each.item.id === id && each.state !== 'put-back',
  );
  if (!absence)
    throw new MisslogError(
      `You are not trying without ${id ?? 'anything'}. "misslog try-without" shows what is or was off.`,
    );
  return absence;
}

/** It needs no session and no verdict, so that nothing stands between a person and their item. */
export function proposePuttingBack(situation: Situation, absence: Absence): Proposal {
  const [{ project, config, items }, { item }] = [situation, absence];
  const { start, leaving } = plansOf(readJournal(project), absence);
  const tidied = leaving?.edits.filter(({ after, path }) => after === null && path !== config.log) ?? [];
  const [edit, removal] = [start, leaving].map((plan) => plan?.edits.find(({ path }) => path === CONFIG_PATH));
  // A guard that was left out went in two steps.
  const taken = removal
    ? [{ ...removal, before: withEntryBack(item, edit?.before ?? '', removal.before ?? '') }]
    : start?.edits;
  const proposal = amend({
    name: amendmentName('back', item.id),
    title: `Put ${item.id} back`,
    change: 'refine',
    route: routeOf(absence),
    reason: 'It comes back as it was. Later edits to its file stay.',
    items: [item.id],
    edits: [
      ...restoringEdits(project, item, taken ?? []),
      ...restoringEdits(project, item, tidied).filter(({ before }) => before === null),
      ...(leaving ? backOnRows(situation, absence) : []),
    ],
    times: 1,
    async onApproved() {
      // To put a guard back is not to accept what an agent has made of it meanwhile.
      if (edit && items.some(({ id, waiting }) => id === item.id && waiting))
        await acceptEdit(project, edit.after, edit.before);
      await writeAbsence(project, { ...absence, endedAt: new Date().toISOString() });
      // Like an undo, it leaves nothing to undo.
      const own = readJournal(project).findLast(({ names }) => names?.[1] === proposal.id);
      for (const plan of [start, leaving, own]) if (plan) dropFromJournal(project, plan);
    },
  });
  return proposal;
}

export async function proposeLeavingOut(situation: Situation, absence: Absence): Promise<Proposal> {
  const [{ project, config, items }, { id, kind }] = [situation, absence.item];
  if (!isOpen(absence)) throw new MisslogError(`${id} has been left out already.`);
  const observer = kind === 'guard' ? items.find((each) => each.id === id) : undefined;
  const rows = rowsNaming(situation, id);
  const { reason, evidence } = await answerTo(situation, absence);
  const edits = [
    ...(observer ? await editsWithout(project, observer) : []),
    ...(kind === 'skill' ? await restOfSkill(situation, absence) : []),
    ...(rows.length > 0 ? planFile(project, config.log, (text) => text && removeMechanism(text, id)) : []),
  ];
  const proposal = amend({
    name: amendmentName('leave', id),
    title: `Leave ${id} out`,
    change: 'remove',
    route: routeOf(absence),
    reason,
    evidence,
    items: [id],
    edits,
    times: 1,
    afterwards: ['If you think again, "misslog put-back" with its id still restores it.'],
    async onApproved() {
      await writeAbsence(project, {
        ...absence,
        leftOutBy: edits.length > 0 ? proposal.id : null,
        endedAt: new Date().toISOString(),
      });
      holdProposals(project, rows);
    },
  });
  return proposal;
}

export async function findEnding(situation: Situation, name: string): Promise<Proposal[]> {
  const absences = absencesOf(situation.project).filter(({ state }) => state !== 'put-back');
  const [back, leave] = ['back', 'leave'].map((prefix) =>
    absences.find(({ item }) => amendmentName(prefix, item.id) === name),
  );
  return back ? [proposePuttingBack(situation, back)] : leave ? [await proposeLeavingOut(situation, leave)] : [];
}

function backOnRows({ project, config, log }: Situation, { item: { id }, rows }: Absence): FileEdit[] {
  const links = rows.flatMap(({ what, date }) => {
    const miss = log.misses.find((each) => each.what === what && each.mechanisms.every(({ item }) => item !== id));
    return miss && date ? [{ miss: miss.id, date }] : [];
  });
  return planFile(project, config.log, (text) =>
    links.reduce((rest, { miss, date }) => addMechanisms(rest, miss, [{ item: id, date }]), text),
  );
}

/** Only text that git has, and none of it while another item runs a script from there. */
async function restOfSkill({ project, items }: Situation, { item }: Absence): Promise<FileEdit[]> {
  const folder = `${posix.dirname(item.path)}/`;
  if (items.some(({ command, path }) => command?.includes(folder) === true || path.startsWith(folder))) return [];
  return splitNames(await askGit(project, ['ls-files', '-z', '--', `:(literal)${folder}`]))
    .map(ownPath)
    .filter((file) => file.startsWith(folder))
    .filter((file) => entryAt(absolutePath(project.root, file))?.isFile())
    .flatMap((file) => planFile(project, file, (text) => (/[\0\uFFFD]/.test(text ?? '') ? text : null)));
}
