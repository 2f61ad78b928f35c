// Try Without It: the proposal that switches one item off for a while.
import { recordEvents } from '../../history/history';
import type { Miss } from '../../misses/entries';
import { dayOf } from '../../project/dates';
import { MisslogError } from '../../project/errors';
import { setJson } from '../../project/jsonc-edit';
import { planFile } from '../../project/plan';
import { CONFIG_PATH, type Project } from '../../project/project';
import { counted, listed } from '../../project/wording';
import { editsWithout } from '../../rules/without-item';
import { amend, amendmentName } from '../amendment';
import type { Proposal } from '../proposal';
import type { Situation } from '../situation';
import { standsAgainstHarm } from './harmful';
import { isOpen, routeOf, absencesOf, writeAbsence } from './absences';

export const USUAL_DAYS = 14;
const MAX_DAYS = 365;

/** Throws where it cannot be tried now. Its route is `contain` where the item guards against something harmful. */
export async function proposeTryingWithout(situation: Situation, id: string, days = USUAL_DAYS): Promise<Proposal> {
  const { project, config, items } = situation;
  if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS)
    throw new MisslogError(`An item is off for a whole number of days, from 1 to ${MAX_DAYS}.`);
  const open = absencesOf(project).find(isOpen);
  if (open)
    throw new MisslogError(
      `You are trying without ${open.item.id}. Put it back or leave it out first: with two items off, a miss could be for want of either.`,
    );
  const item = items.find((each) => each.id === id);
  if (!item) throw new MisslogError(`The harness has no item "${id}". "misslog list" shows their ids.`);
  if (item.waiting && item.kind === 'guard')
    throw new MisslogError(`A change to ${id} waits for you. Accept it or take it back first.`);
  const guard = item.kind === 'guard' ? config.guards.get(id) : undefined;
  const isIdle = guard
    ? guard.mode === 'off' || guard.mode === 'observe'
    : /^(?:never|switched off|)$/.test(item.applies);
  if (isIdle) throw new MisslogError(`${id} does nothing as it is, so there is nothing to try.`);

  const edits = guard
    ? planFile(project, CONFIG_PATH, (text) => text && setJson(text, ['guards', id, 'mode'], 'observe'))
    : await editsWithout(project, item);
  const rows = rowsNaming(situation, id);
  const isHarmful = standsAgainstHarm(situation, item, rows);
  const watched = [...rows.map((miss) => `miss #${miss.id}`), ...(guard ? ['what the guard would have caught'] : [])];
  const proposal = amend({
    name: amendmentName('without', id) + (days === USUAL_DAYS ? '' : String(days)),
    title: `Try without ${id} for ${counted(days, 'day')}`,
    change: 'remove',
    route: routeOf({ item, isHarmful }),
    reason: isHarmful
      ? 'Warning: it seems to stand against something harmful. Nothing will stop that meanwhile, and a quiet time will not show that it is safe to go without.'
      : `It ${guard ? 'only observes' : 'is taken out'} until you put it back, which is one click or one command.`,
    items: [id],
    edits,
    times: 1,
    notes: [
      watched.length > 0
        ? `Misslog watches ${listed(watched)}.`
        : 'No row of the miss log names it, so Misslog has no miss to watch, and the judgement will be yours.',
      item.path.startsWith('~')
        ? 'It is your own, so it is off in every project.'
        : 'If you commit this, it is off for your team too.',
    ],
    afterwards: ['To restore it at any time: Put It Back in the editor, or misslog put-back'],
    async onApproved() {
      const noted = rows.map(({ what, mechanisms, seen }) => ({
        what,
        date: mechanisms.find((each) => each.item === id)?.date,
        seenThatDay: seen.filter((day) => day === dayOf()).length,
      }));
      const startedAt = new Date().toISOString();
      await writeAbsence(project, { item, proposal: proposal.id, startedAt, days, isHarmful, rows: noted });
      if (item.kind === 'check') holdProposals(project, rows);
    },
  });
  return proposal;
}

/** A name ends in its days, where those are not the usual. */
export async function findAbsence(situation: Situation, name: string): Promise<Proposal[]> {
  const item = situation.items.find(({ id }) => name.startsWith(amendmentName('without', id)));
  const days = item && name.slice(amendmentName('without', item.id).length);
  return item ? [await proposeTryingWithout(situation, item.id, days ? Number(days) : undefined)] : [];
}

export function rowsNaming({ log }: Pick<Situation, 'log'>, id: string): Miss[] {
  return log.misses.filter(({ mechanisms }) => mechanisms.some(({ item }) => item === id));
}

/** A miss that loses its mechanism on purpose gets no proposal until it happens again. */
export function holdProposals(project: Project, misses: readonly Miss[]): void {
  recordEvents(
    project,
    misses.map(({ what, times }) => ({ type: 'rejected', what, times })),
  );
}
