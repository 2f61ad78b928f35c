// An accepted artefact as its step's example.
import { maskSecrets } from '../../inbox/mask-secrets';
import { MisslogError } from '../../project/errors';
import { type Plan, planFile } from '../../project/plan';
import type { Project } from '../../project/project';
import { sha256 } from '../../project/sha256';
import { counted } from '../../project/wording';
import { markFor } from './attribution';
import type { Accepted } from './outcomes';
import { describeScope, exampleFile } from './scope';
import { LONGEST_PART } from './standing';

/** It replaces the step's earlier example. */
export async function planExample(project: Project, accepted: Accepted, given?: string): Promise<Plan> {
  const { run, artefact, version, textOf } = accepted;
  const name = given ?? `learned-${sha256(`${run} ${artefact}`).slice(0, 6)}`;
  const text = await maskSecrets(textOf(version));
  if (text.length >= LONGEST_PART)
    throw new MisslogError(
      `"${artefact}" has ${counted(text.length, 'character')}, and an example must have fewer than ${LONGEST_PART.toLocaleString('en')}.`,
    );
  const mark = await markFor(project, name, [run]);
  const edits = planFile(project, exampleFile(accepted), () => `${mark}\n${text}`);
  return { title: `Give ${describeScope(accepted)} an example`, isApproval: true, names: [name], edits };
}
