import * as vscode from 'vscode';
import { idOfScope } from '../../flows/scopes/scope';
import { MisslogError } from '../../project/errors';
import { readDraft } from '../../proposals/draft';
import { draftWithModel, questionFor } from '../../proposals/model-draft';
import { takesAnyScope } from '../../proposals/options';
import { draftOf, type Proposal } from '../../proposals/proposal';
import { editableDraft, revise, startOver, storeDraft } from '../../proposals/revisions';
import { textToSend } from '../../runners/runner';
import { availableRunners } from '../../runners/runners';
import type { CommandContext } from '../commands/command-context';
import { editorRunners } from '../commands/editor-models';
import { scopeItems } from '../commands/scope-items';
import { askText, pick } from '../display/ask';
import { cancellable } from '../display/progress';
import { askQuestion, chooseProposal, showProposal } from './proposal-commands';

/** Gives true where the proposal may have changed. */
type Change = (context: CommandContext, proposal: Proposal) => Promise<boolean> | boolean;

export async function editProposal(context: CommandContext): Promise<void> {
  const { project } = context.repository;
  const proposal = await chooseProposal(context);
  if (!proposal) return;
  const { question, options, draft, subject, isRevised } = proposal;
  if (context.option) {
    revise(project, subject, { option: context.option });
    return showProposal(context, proposal.name);
  }
  if (!draft && options.length === 0) return editByHand(context, proposal);
  const item = (icon: string, label: string, change: Change, detail?: string) => ({ icon, label, change, detail });
  const done = (act: () => void) => () => (act(), true);
  const items = [
    ...(question
      ? [item('question', question.text, async () => (await askQuestion(context, proposal)) === 'answered')]
      : []),
    ...options
      .filter(({ chosen }) => !chosen)
      .map(({ id, label, cost }) =>
        item(
          'arrow-swap',
          label,
          done(() => revise(project, subject, { option: id })),
          cost,
        ),
      ),
    ...(takesAnyScope(proposal) ? [item('arrow-swap', 'For another flow or step', chooseScope)] : []),
    ...(draft?.rule ? [item('edit', 'Reword the rule', reword)] : []),
    ...(draft
      ? [
          item('json', 'Edit the draft as JSON', editAsJson),
          item('sparkle', 'Draft with a model', askModel, 'You see what would be sent first.'),
        ]
      : []),
    ...(isRevised
      ? [
          item(
            'discard',
            'Start over',
            done(() => startOver(project, subject)),
          ),
        ]
      : []),
  ];
  const picked = await pick(items, { title: proposal.title, placeHolder: 'What should change?' });
  if (await picked?.change(context, proposal)) await showProposal(context, proposal.name);
}

async function chooseScope({ repository: { project } }: CommandContext, { subject }: Proposal): Promise<boolean> {
  const picked = await pick(scopeItems(project), { title: 'Who Is Told This Rule?' });
  if (picked) revise(project, subject, { option: idOfScope(picked.scope) });
  return picked !== undefined;
}

/** An amendment has no draft, so another form of it is made in its file. */
async function editByHand({ repository }: CommandContext, proposal: Proposal): Promise<void> {
  const edit = (await proposal.plan()).edits.find(({ before }) => before !== null);
  if (!edit)
    throw new MisslogError('This proposal changes no file that is there. Approve it, then edit what it wrote.');
  await vscode.window.showTextDocument(repository.uriOf(edit.path));
}

async function reword({ repository }: CommandContext, proposal: Proposal): Promise<boolean> {
  const [{ subject }, draft] = [proposal, draftOf(proposal)];
  const text = await askText({
    title: 'Reword the Rule',
    prompt: 'What should the agent be told? You see the new diff before anything is written.',
    value: draft.rule?.text,
    flawIn: (typed) => (typed.trim() ? undefined : 'A rule needs words.'),
    ignoreFocusOut: true,
  });
  if (text === undefined) return false;
  await storeDraft(repository.project, subject, readDraft({ ...draft, rule: { ...draft.rule, text } }, 'This'));
  return true;
}

async function editAsJson({ repository, messages }: CommandContext, proposal: Proposal): Promise<boolean> {
  const uri = vscode.Uri.file(await editableDraft(repository.project, proposal));
  repository.proposals.editing.set(uri.fsPath, proposal.name);
  await vscode.window.showTextDocument(uri);
  messages.mention('Save to see the new proposal');
  return false;
}

async function askModel({ repository, documents }: CommandContext, proposal: Proposal): Promise<boolean> {
  const runners = (await Promise.all([editorRunners(), availableRunners(repository.project)])).flat();
  if (runners.length === 0)
    throw new MisslogError(
      "No model was found: not in the editor, not as an agent's command, and not in Ollama or LM Studio.",
    );
  const state = await repository.current();
  const question = await questionFor(state, proposal);
  await documents.show('What is sent.txt', textToSend(question));
  const items = runners.map((runner) => ({
    label: runner.name,
    description: `sends it to ${runner.destination}`,
    runner,
  }));
  const options = {
    title: 'Draft with a Model',
    placeHolder: 'The open text is all that is sent. To which model?',
    ignoreFocusOut: true,
  };
  const runner = (await pick(items, options))?.runner;
  if (!runner) return false;
  const hasDrafted = await cancellable(`${runner.name} is drafting`, async ({ signal }) => {
    await draftWithModel(state, proposal, runner, { ...question, signal });
    return true;
  });
  return hasDrafted ?? false;
}
