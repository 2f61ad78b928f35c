// Runs inside the extension host, which calls `run` once the extensions that start with the window are active.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { ProjectTree } from '../src/editor/display/project-tree';
import type { Activated } from '../src/extension';
import type { Figures } from './editor';

/** The window's own start, and the collecting of its garbage, go on for a while. */
const SETTLE_MS = 40_000;

const { executeCommand } = vscode.commands;

export async function run(): Promise<void> {
  const extension = vscode.extensions.getExtension<Activated>('misslog.misslog');
  const figures: Figures = extension?.isActive ? await timings(extension.exports) : {};
  const seconds = Number(process.env.BENCH_IDLE_SECONDS);
  if (seconds > 0) {
    await executeCommand('workbench.action.closeAllEditors');
    await sleep(SETTLE_MS);
    figures.idle = await idleTimes(seconds);
  }
  writeFileSync(process.env.BENCH_OUTPUT ?? '', JSON.stringify(figures));
}

/** The whole host first. Then a profile, whose own cost would spoil that figure, tells what is ours. */
async function idleTimes(seconds: number): Promise<Record<string, number>> {
  const before = process.cpuUsage();
  await sleep(seconds * 1000);
  const { user, system } = process.cpuUsage(before);
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  await sleep(seconds * 1000);
  const { nodes, samples = [], startTime, endTime } = (await session.post('Profiler.stop')).profile;
  const own = new Set<number>();
  // A node comes before its children.
  for (const { id, callFrame, children = [] } of nodes)
    if (own.has(id) || /dist[/\\](?:shared|extension)/.test(callFrame.url))
      [id, ...children].forEach((each) => own.add(each));
  const share = samples.filter((id) => own.has(id)).length / samples.length;
  return { 'the extension host': (user + system) / 1000, "in Misslog's code": (share * (endTime - startTime)) / 1000 };
}

async function timings({ started, trees }: Activated): Promise<Figures> {
  const [since, delays] = [performance.now(), monitorEventLoopDelay({ resolution: 1 })];
  delays.enable();
  const firstRow = (tree: ProjectTree, label: RegExp) => until(() => hasRow(tree, label), since);
  const [{ workspace }, loaded, whileLoading] = [await started, performance.now() - since, delays.max / 1e6];
  const [harness, log, runs, sessions, memories, proposals] = await Promise.all([
    firstRow(trees.harness, /^quiet/),
    firstRow(trees.misses, /^#1 /),
    firstRow(trees.runs, /^Loops and flows/),
    firstRow(trees.sessions, /^Tidy up/),
    firstRow(trees.memories, /^note/),
    firstRow(trees.misses, /^Protect/),
  ]);
  const blocks = { 'while the code loads': whileLoading, 'until all rows are there': delays.max / 1e6 };
  delays.disable();
  const repository = workspace.repositories[0] ?? assert.fail();
  const file = repository.uriOf('src/app.js');
  const editor = await vscode.window.showTextDocument(file);
  await editor.edit((builder) => builder.insert(new vscode.Position(0, 0), 'console.log(1);\n'));
  await sleep(3000);

  const saving = editor.document.save();
  const finding = await until(() =>
    vscode.languages.getDiagnostics(file).some(({ source }) => source?.includes('quiet')),
  );
  await saving;
  void executeCommand('misslog.logMiss', { repository, text: 'Invented a field' });
  const logged = await until(async () => {
    await executeCommand('workbench.action.acceptSelectedQuickOpenItem');
    return hasRow(trees.misses, /Invented a field/);
  });
  void executeCommand('misslog.openProposal', { repository, miss: 1 });
  const opened = await until(() => vscode.window.tabGroups.activeTabGroup.activeTab?.label.startsWith('Proposal'));
  return {
    'Loading and activating': await activationTimes(),
    'From activation to the first rows': { 'code loaded': loaded, harness, log, runs, sessions, memories, proposals },
    "The extension host's longest block": blocks,
    'From an action to its result': {
      'Log a Miss': logged,
      'Open Proposal': opened,
      "a guard's finding on save": finding,
    },
  };
}

/** The editor's own figures: loading the code, calling `activate`, and waiting for what that returned. */
async function activationTimes(): Promise<Record<string, number>> {
  await executeCommand('perfview.show');
  const rowOf = (id: string) =>
    new RegExp(String.raw`\| ${id} +\| \w+ +\| (\d+) +\| (\d+) +\| (\d+)`)
      .exec(vscode.window.activeTextEditor?.document.getText() ?? '')
      ?.slice(1)
      .map(Number) ?? [];
  await until(() => rowOf('vscode.git').length > 0 && rowOf('misslog.misslog').length > 0);
  const sum = (times: number[]) => times.reduce((total, ms) => total + ms, 0);
  const git = rowOf('vscode.git');
  return { 'Git, without its wait': sum(git.slice(0, 2)), Git: sum(git), Misslog: sum(rowOf('misslog.misslog')) };
}

async function hasRow(tree: ProjectTree, label: RegExp): Promise<boolean> {
  const top = await tree.getChildren();
  return [...top, ...top.flatMap((row) => row.children?.() ?? [])].some((row) => label.test(row.label));
}

/** Gives the milliseconds until it holds. */
async function until(holds: () => unknown, since = performance.now()): Promise<number> {
  while (!(await holds())) {
    assert.ok(performance.now() - since < 120_000, `This never came to hold: ${String(holds)}`);
    await sleep(20);
  }
  return performance.now() - since;
}
