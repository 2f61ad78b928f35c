import { launchedBy } from '../../agents/formats/hook-dialect';
import { MisslogError } from '../../project/errors';
import { pick } from '../display/ask';
import type { State } from '../workspace/repository';

/** The id of an item to do without. Misslog's own hooks only carry the other items to the agents. */
export async function chooseItemToLeaveOut({ items }: State, title: string): Promise<string | undefined> {
  const choices = items
    .filter(({ command }) => !launchedBy(command))
    .map(({ id, kind }) => ({ label: id, description: kind }));
  if (choices.length === 0) throw new MisslogError('The harness has no item yet.');
  return (await pick(choices, { title, placeHolder: 'Without which item?', ignoreFocusOut: true }))?.label;
}
