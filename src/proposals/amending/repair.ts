// An item that does not work as it is written. Where its repair is certain, that is the proposal.
import type { Item } from '../../harness/item';
import { amend, amendmentName } from '../amendment';
import type { Situation } from '../situation';
import { changeable, type Sign } from './sign';

export async function brokenItems(situation: Situation): Promise<Sign[]> {
  const mayChange = await changeable(situation);
  const signOf = async (item: Item): Promise<Sign[]> => {
    // What only waits for a person's acceptance is not broken.
    const faults = item.problems.filter(({ severity, remedy }) => severity !== 'info' && remedy !== 'accept');
    const fault = faults.find(({ repair }) => repair) ?? faults[0];
    // A warning about an item that loads stays among the problems.
    if (!fault || (fault.severity === 'warning' && !fault.repair && item.agents.length > 0)) return [];
    const { message: reason, repair, line } = fault;
    const evidence = faults.map(({ path, line: at, message }) => ({ path, line: at, text: message }));
    const edits = mayChange(item) ? await (async () => repair?.edits())().catch(() => undefined) : undefined;
    const about = { name: amendmentName('repair', item.id), title: `${repair?.title}: ${item.path}`, reason, evidence };
    const route = item.kind === 'steering' || item.kind === 'skill' ? 'guide' : 'check';
    const proposals = edits?.length ? [amend({ ...about, change: 'refine', route, items: [item.id], edits })] : [];
    return [{ item, reason, evidence, proposals, line }];
  };
  return (await Promise.all(situation.items.map(signOf))).flat();
}
