import { plant } from '../../planting/plant';
import { plantingLines } from '../../planting/planting-lines';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { cancellable } from '../display/progress';
import type { Repository } from '../workspace/repository';

export async function plantBug({ repository, item, documents }: CommandContext): Promise<void> {
  const names = item === undefined ? await chooseItems(repository) : [item];
  if (!names) return;
  const results = await cancellable('Planting bugs', (options) => plant(repository.project, names, options));
  if (results) await documents.show('Planted bugs.diff', `${plantingLines(results).join('\n')}\n`);
}

/** No name stands for all. Undefined where the person backs out. */
async function chooseItems(repository: Repository): Promise<string[] | undefined> {
  const { checks, guards } = (await repository.current()).config;
  if (checks.size + guards.size <= 1) return [];
  const entry = (id: string, description: string) => ({ label: id, description, names: [id] });
  const entries = [
    ...[...checks].map(([id, { run }]) => entry(id, run)),
    ...[...guards].map(([id, { kind }]) => entry(id, `${kind} guard`)),
    { label: 'All checks and guards', names: [] },
  ];
  const placeHolder = 'Which one should catch it? Your own files stay as they are.';
  return (await pick(entries, { title: 'Plant a Bug', placeHolder }))?.names;
}
