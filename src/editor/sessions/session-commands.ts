import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { runSample } from '../../harness/run-sample';
import { MisslogError } from '../../project/errors';
import { oneLine } from '../../project/wording';
import { sessionDocument } from '../../sessions/document';
import { forgetSessions } from '../../sessions/forget';
import type { CommandContext, Exchange, Services } from '../commands/command-context';
import { pick } from '../display/ask';
import { inStatusBar } from '../display/progress';

export async function showSession(context: CommandContext): Promise<void> {
  const { repository, documents } = context;
  const exchange = context.exchange ?? (await chooseSession(context));
  if (!exchange) return;
  const { agent, session, turn, at = 0 } = exchange;
  const { text, turns } = await sessionDocument(repository.sessions.index, agent, session);
  const start = turn === undefined ? turns.findLast((each) => (each.at ?? 0) <= at && at > 0) : turns[turn - 1];
  const known = repository.state?.sessions.find((each) => each.id === session && each.agent === agent);
  const title = (oneLine(known?.title ?? '', 40) || `${agentById(agent)?.name} session`).replace(/[/\\]/g, '-');
  await documents.show(`${encodeURIComponent(session)}/${title}.md`, text, start?.line);
}

/** Follows the link that a logged suggestion left in the miss log. */
export async function followTurnLink(services: Services, { query }: vscode.Uri): Promise<void> {
  const { agent = '', session = '', turn } = Object.fromEntries(new URLSearchParams(query));
  // The link may be what has started Misslog.
  const holders = await Promise.all(
    services.workspace.repositories.map(async (repository) => {
      await repository.sessions.settled();
      await repository.refresh();
      return repository.state?.sessions.some(({ id }) => id === session) ? [repository] : [];
    }),
  );
  const repository = holders.flat()[0] ?? services.workspace.repositories[0];
  if (!repository) throw new MisslogError('Open the repository of that session first.');
  await showSession({ ...services, repository, exchange: { agent, session, turn: Number(turn) || undefined } });
}

export async function forget({ repository, messages }: CommandContext): Promise<void> {
  const item = {
    icon: 'trash',
    label: 'Delete the session index',
    detail: 'What it holds of transcripts that the agents have deleted cannot be read again.',
  };
  if (!(await pick([item], { title: 'Forget Sessions' }))) return;
  await Promise.all([repository.sessions.stop(), repository.proposals.stop()]);
  forgetSessions(repository.project);
  repository.sessions.index.unload();
  messages.mention('The session index is deleted');
}

export async function tryHook({ repository, item: id, documents }: CommandContext): Promise<void> {
  const item = (await repository.current()).items.find((each) => each.id === id);
  if (!item) throw new MisslogError('Choose a hook in the Harness view.');
  await documents.show('Sample run.md', await inStatusBar(item.label, () => runSample(repository.project, item)));
}

export async function chooseSession({ repository }: CommandContext): Promise<Exchange | undefined> {
  const { sessions } = await repository.current();
  if (sessions.length === 0) throw new MisslogError('No sessions were found here.');
  const items = sessions.map(({ id, agent, title, lastAt }) => ({
    label: title,
    description: `${agentById(agent)?.name} · ${new Date(lastAt).toLocaleString()}`,
    exchange: { agent, session: id },
  }));
  return (await pick(items, { placeHolder: 'Which session?' }))?.exchange;
}
