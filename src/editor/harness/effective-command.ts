import * as vscode from 'vscode';
import { AGENTS } from '../../agents/agents';
import { type Effective, effectiveOfAgent, effectiveOfSteps } from '../../flows/scopes/effective';
import { describeEntry, sectionsOf } from '../../flows/scopes/effective-text';
import { planRollback } from '../../flows/scopes/learned';
import { readOverview } from '../../overview/overview';
import { isFile } from '../../project/file-kind';
import type { CommandContext } from '../commands/command-context';
import { scopeItems } from '../commands/scope-items';
import { type Choice, pick, separator } from '../display/ask';
import { details, startOf } from '../display/rows';
import { previewAndApply } from '../plans/preview-and-apply';

type Item = Choice & { readonly act?: () => unknown };

export async function showEffectiveHarness(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const agents = AGENTS.map(({ id, name }) => ({ icon: 'hubot', label: name, description: 'agent', agent: id }));
  const picked = await pick([...scopeItems(project), ...agents], {
    title: 'Show Effective Harness',
    placeHolder: 'Of which loop, step or agent?',
  });
  if (!picked) return;
  const harness = await readOverview(project);
  const all =
    'scope' in picked ? await effectiveOfSteps(harness, picked.scope) : [effectiveOfAgent(harness, picked.agent)];
  const steps = all.map((effective) => ({ label: effective.title, effective }));
  const { effective } = (steps.length > 1 ? await pick(steps, { title: 'Which Step?' }) : steps[0]) ?? {};
  if (!effective) return;
  const chosen = await pick(itemsOf(context, effective), {
    title: `Effective Harness: ${effective.title}`,
    placeHolder: effective.notes.join(' ') || 'Pick one to open it',
    matchOnDescription: true,
    matchOnDetail: true,
  });
  await chosen?.act?.();
}

function itemsOf(context: CommandContext, effective: Effective): Item[] {
  const open = (path: string, line = 1) => {
    const uri = context.repository.uriOf(path);
    const selection = startOf(line);
    return vscode.window.showTextDocument(isFile(uri.fsPath) ? uri : uri.with({ scheme: 'untitled' }), { selection });
  };
  const entries = sectionsOf(effective).flatMap(([title, listed]) => [
    separator(title),
    ...listed.map((entry): Item => {
      const { text, place, learned } = describeEntry(entry);
      const description = details(entry.kind, place);
      const act = () =>
        entry.path ? open(entry.path, entry.line ?? 1) : context.documents.show('Built in.md', entry.text);
      return { label: text, description, detail: learned && learned, act };
    }),
  ]);
  const writing = (['step', 'flow'] as const).flatMap((scope): Item[] => {
    const file = effective.files?.[scope];
    return file ? [{ icon: 'edit', label: `Write for this ${scope}`, description: file, act: () => open(file) }] : [];
  });
  const learned = new Map(effective.entries.flatMap(({ learned: by, text }) => (by ? [[by.name, text] as const] : [])));
  const rollbacks = [...learned].map(([name, text]): Item => ({
    icon: 'discard',
    label: `Roll back ${name}`,
    description: text,
    act: async () => previewAndApply(context, await planRollback(context.repository.project, name)),
  }));
  return [...entries, separator('Change'), ...writing, ...rollbacks];
}
