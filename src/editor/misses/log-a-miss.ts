import * as vscode from 'vscode';
import { agentById } from '../../agents/agents';
import { logToWrite, readConfig } from '../../config/read-config';
import { maskSecrets } from '../../inbox/mask-secrets';
import type { Miss } from '../../misses/entries';
import { logMiss, type Report } from '../../misses/log-miss';
import { similarityTo } from '../../misses/similar';
import { dayOf } from '../../project/dates';
import { MisslogError } from '../../project/errors';
import { isFile } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { counted, oneLine } from '../../project/wording';
import { proposeForMiss } from '../../proposals/for-miss';
import { ripeMisses } from '../../proposals/standing';
import { latestTurns } from '../../sessions/latest-turns';
import { linkTo } from '../../sessions/session';
import { noteSaves } from '../../turns/saves';
import type { CommandContext } from '../commands/command-context';
import { askText, type Choice, type LiveList, pick, pickWhileTyping, separator } from '../display/ask';

const TITLE = 'Log a Miss';
const SHOWN_ROWS = 5;
const SHOWN_TURNS = 4;

type Turn = ReturnType<typeof latestTurns>[number];

interface Filing extends Choice {
  readonly report?: Pick<Report, 'again' | 'costly'>;
  readonly wantsDetails?: boolean;
  readonly turn?: Turn;
}

export async function logAMiss(context: CommandContext): Promise<void> {
  const { repository, text = '' } = context;
  const { log, sessions } = repository.state ?? (await repository.current());
  const turns = latestTurns(sessions, SHOWN_TURNS);
  const picked = await pickMiss(log.misses, turns, oneLine(text, 500));
  if (!picked) return;
  const { report, turn, wantsDetails } = picked.choice;
  const fromTurn = turn && {
    request: oneLine(await maskSecrets(turn.prompt), 200),
    date: dayOf(new Date(turn.at)),
    link: linkTo(turn.link),
  };
  const what =
    picked.typed.trim() || !turn
      ? picked.typed
      : await askText({ title: TITLE, prompt: 'What happened in that turn?', ignoreFocusOut: true });
  const details = wantsDetails ? await askForDetails() : {};
  if (details && what !== undefined) await record(context, { what, ...report, ...fromTurn, ...details });
}

export async function logAgain(context: CommandContext): Promise<void> {
  await (context.miss === undefined ? logAMiss(context) : record(context, { again: context.miss }));
}

export async function openMissLog({ repository }: CommandContext): Promise<void> {
  const uri = repository.uriOf((await repository.current()).log.path);
  if (!isFile(uri.fsPath)) throw new MisslogError('There is no miss log yet. Logging the first miss makes it.');
  await vscode.window.showTextDocument(uri);
}

export function logSelection(context: CommandContext): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  return logAMiss({ ...context, text: editor?.document.getText(editor.selection) });
}

function record(context: CommandContext, report: Report): Promise<void> {
  return writeToLog(context, (project, logPath) => logMiss(project, logPath, report));
}

/** `write` gives the number of the row. */
export async function writeToLog(
  { repository, messages, showsMisses }: CommandContext,
  write: (project: Project, logPath: string) => Promise<number>,
): Promise<void> {
  const { project } = repository;
  const logPath = logToWrite(readConfig(project));
  // What the person was typing into the log is kept, and so is what they have just typed here.
  await vscode.workspace.textDocuments
    .find(({ isDirty, uri }) => isDirty && repository.pathOf(uri) === logPath)
    ?.save();
  const id = await write(project, logPath);
  await noteSaves(project, [logPath]);
  const state = await repository.current();
  const miss = ripeMisses(state, state.log.misses).find((each) => each.id === id);
  // Where the view is open, the proposal shows up in it.
  const proposal = miss && !showsMisses() && (await proposeForMiss(state, miss));
  if (!miss || !proposal) {
    messages.mention(`Logged miss #${id}`);
    return;
  }
  const why = miss.times > 1 ? `has happened ${miss.times} times` : 'was costly';
  const review = () => vscode.commands.executeCommand('misslog.openProposal', { repository, miss: id });
  messages.inform(`#${id} ${why}. Proposal: ${proposal.title}.`, { Review: review });
}

async function pickMiss(
  misses: readonly Miss[],
  turns: readonly Turn[],
  initial: string,
): Promise<{ choice: Filing; typed: string } | undefined> {
  const similarTo = similarityTo(misses);
  const costlyButton = { iconPath: new vscode.ThemeIcon('flame'), tooltip: 'Happened again, and was costly' };
  const again = (miss: Miss): Filing => ({
    icon: 'history',
    label: `#${miss.id} happened again`,
    description: counted(miss.times, 'time'),
    detail: miss.what,
    buttons: [costlyButton],
    report: { again: miss.id },
  });
  const update = (typed: string, list: LiveList<Filing>) => {
    const similar = similarTo(typed).slice(0, SHOWN_ROWS);
    const fresh: Filing[] = [
      { icon: 'add', label: 'Log as a new miss', report: {} },
      { icon: 'flame', label: 'Log as costly', description: 'gets a proposal at once', report: { costly: true } },
      { icon: 'edit', label: 'Log with details…', description: 'the request and a fix direction', wantsDetails: true },
    ];
    const choices = typed.trim()
      ? [...similar.map(({ miss }) => again(miss)), ...fresh]
      : misses.slice(-SHOWN_ROWS).reverse().map(again);
    const ofTurns = turns.map((turn): Filing => ({
      icon: 'comment-discussion',
      label: oneLine(turn.prompt, 60),
      description: `${agentById(turn.link.agent)?.name} · ${new Date(turn.at).toLocaleString()}`,
      turn,
    }));
    const heading = turns.length > 0 ? [separator('log it for a recent request')] : [];
    const all = [...choices, ...heading, ...ofTurns].map((choice) => ({ ...choice, alwaysShow: true }));
    // Enter must not file a new miss under a row that only shares some words with it.
    const active = typed.trim() ? all[similar[0]?.likelySame ? 0 : similar.length] : undefined;
    list.show(all, active ? [active] : []);
  };
  const placeHolder = 'What happened? For example: The agent deleted db/seed/rooms.sql';
  const picked = await pickWhileTyping({ title: TITLE, placeHolder, value: initial, ignoreFocusOut: true }, update);
  if (!picked?.byButton) return picked;
  return { ...picked, choice: { ...picked.choice, report: { ...picked.choice.report, costly: true } } };
}

async function askForDetails(): Promise<Pick<Report, 'request' | 'fix' | 'costly'> | undefined> {
  const ask = (step: number, prompt: string) =>
    askText({ title: `${TITLE} (${step}/3)`, prompt, ignoreFocusOut: true });
  const request = await ask(1, 'What did you ask the agent for? Optional.');
  const fix = request === undefined ? undefined : await ask(2, 'Which way should a fix go? Optional.');
  if (fix === undefined) return undefined;
  const costs = [
    { label: 'Not costly', description: 'a proposal comes if it happens again', costly: false },
    { label: 'This was costly', description: 'gets a proposal at once', costly: true },
  ];
  const cost = await pick(costs, { title: `${TITLE} (3/3)`, ignoreFocusOut: true });
  return cost && { request, fix, costly: cost.costly };
}
