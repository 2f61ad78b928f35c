import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Item } from '../../src/harness/item';
import { scanHarness } from '../../src/harness/scan';
import { changeFiles } from '../../src/project/apply-plan';
import { distinctProblems, planRepair, type Problem } from '../../src/project/problem';
import type { Scratch } from '../support/scratch';

export function lines(...each: string[]): string {
  return `${each.join('\n')}\n`;
}

/** A Markdown file whose first field is on line 2. */
export function withFields(...fields: string[]): string {
  return lines('---', ...fields, '---', '', 'Keep it short.');
}

export function skill(name: string, description = 'Ships a release'): string {
  return withFields(`name: ${name}`, `description: ${description}`);
}

/** One hook in the form of Claude Code, Codex and Gemini CLI. As JSON it opens on line 6, with its command on 8. */
export function grouped(event: string, command = 'npm test'): object {
  return { hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } };
}

export function link(scratch: Scratch, targets: Record<string, string>): Scratch {
  for (const [file, target] of Object.entries(targets)) {
    mkdirSync(path.dirname(scratch.path(file)), { recursive: true });
    symlinkSync(target, scratch.path(file));
  }
  return scratch;
}

export function scan(scratch: Scratch): Promise<Item[]> {
  return scanHarness(scratch.project);
}

/** When each item applies and who loads it, by id. */
export async function listing(scratch: Scratch): Promise<Record<string, string>> {
  const items = await scan(scratch);
  return Object.fromEntries(
    items.map(({ id, applies, agents }) => [id, `${applies}: ${agents.join(' ') || 'nobody'}`]),
  );
}

export async function problemsOf(scratch: Scratch): Promise<Problem[]> {
  return distinctProblems((await scan(scratch)).flatMap((item) => item.problems));
}

export async function onlyProblem(scratch: Scratch, line: number, message: RegExp): Promise<Problem> {
  const [problem, ...others] = await problemsOf(scratch);
  assert.ok(problem, 'There is no problem.');
  assert.match(problem.message, message);
  assert.deepEqual({ line: problem.line, others }, { line, others: [] });
  return problem;
}

/** Applies a problem's repair, after which no problem may be left. */
export async function repair(scratch: Scratch, problem: Problem): Promise<void> {
  assert.ok(problem.repair, 'No repair is offered.');
  const plan = await planRepair(problem, problem.repair);
  await changeFiles(scratch.project, (apply) => apply(plan));
  assert.deepEqual(await problemsOf(scratch), []);
}
