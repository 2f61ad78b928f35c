import { scanHarness } from '../../src/harness/scan';
import { changeFiles } from '../../src/project/apply-plan';
import { planExclusions } from '../../src/project/local-files';
import type { FileEdit } from '../../src/project/plan';
import type { Harness } from '../../src/rules/harness';
import { type Placement, placeRule, type Rule } from '../../src/rules/place-rule';
import type { Scratch } from '../support/scratch';

export const RULE = { text: 'Ask first.', citation: '(miss #3)', level: 'team' } as const;

/** `agents` are ids with spaces between them. */
export async function harnessOf({ project }: Scratch, agents: string): Promise<Harness> {
  return { project, agents: agents.split(' ').filter(Boolean), items: await scanHarness(project) };
}

export function write({ project }: Scratch, edits: FileEdit[]): Promise<void> {
  return changeFiles(project, (apply) => apply({ title: 'Test', edits }));
}

/** Places a rule, and writes it if there is a file for it. */
export async function place(scratch: Scratch, agents: string, rule: Partial<Rule> = {}): Promise<Placement> {
  const placement = await placeRule(await harnessOf(scratch, agents), { ...RULE, ...rule });
  if (placement.files.length > 0) await write(scratch, placement.edits());
  return placement;
}

export async function madeLocal(scratch: Scratch): Promise<Scratch> {
  await write(scratch, planExclusions(scratch.project, []));
  return scratch;
}
