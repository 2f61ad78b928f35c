import * as vscode from 'vscode';
import { applyPlan } from '../../changes/journal';
import type { Plan } from '../../project/plan';
import { type CommandContext, refuseUnsaved } from '../commands/command-context';
import { pick } from '../display/ask';
import { offerUndo, pathsOf } from './plan-commands';

/** Shows a plan as a diff. If the person agrees, applies it and opens its first file. */
export async function previewAndApply(
  context: CommandContext,
  plan: Plan,
  todo: readonly string[] = [],
  write: () => Promise<unknown> = () => applyPlan(context.repository.project, plan),
): Promise<void> {
  const { repository, preview } = context;
  const paths = pathsOf(plan);
  refuseUnsaved(repository, paths);
  await preview.show(plan.title, plan, { repository });
  const apply = { icon: 'check', label: 'Apply', detail: paths.join(', ') };
  const agreed = await pick([apply], { title: plan.title, ignoreFocusOut: true });
  await preview.close({ repository });
  if (!agreed) return;
  refuseUnsaved(repository, paths);
  await write();
  if (paths[0]) await vscode.window.showTextDocument(repository.uriOf(paths[0]));
  offerUndo(context, [`Done: ${plan.title}.`, ...todo].join(' '), plan);
}
