import { listRuns } from '../../flows/runs/store';
import { planExample } from '../../flows/scopes/example';
import { acceptedAmong } from '../../flows/scopes/outcomes';
import { readReactions } from '../../flows/stages/reactions';
import { MisslogError } from '../../project/errors';
import type { CommandContext } from '../commands/command-context';
import { pick } from '../display/ask';
import { details } from '../display/rows';
import { previewAndApply } from '../plans/preview-and-apply';

/** A run's row offers only its own artefacts. */
export async function useAsExample(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const tasks = new Map(listRuns(project).map(({ id, task }) => [id, task]));
  const items = acceptedAmong(readReactions(project))
    .filter(({ run }) => (context.run ?? run) === run)
    .reverse()
    .map((accepted) => ({
      label: `${accepted.flow}: ${accepted.step}`,
      description: `${accepted.artefact}, version ${accepted.version}`,
      detail: details(tasks.get(accepted.run), accepted.run),
      accepted,
    }));
  if (items.length === 0) throw new MisslogError('Approve an artefact at a checkpoint first.');
  const picked = await pick(items, { title: "Use an Artefact as Its Step's Example" });
  if (picked) await previewAndApply(context, await planExample(project, picked.accepted));
}
