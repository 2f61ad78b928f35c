import path from 'node:path';
import * as z from 'zod';
import type { Action } from '../agents/formats/hook-dialect';
import { describePause, readPause } from '../config/pause';
import { MAX_JUDGED_BYTES } from '../effects/file-text';
import { readFreshRules } from '../gate/fresh-rules';
import { judgeCall } from '../gate/judge-call';
import { MisslogError } from '../project/errors';
import type { Project } from '../project/project';
import { pathInProject, tool, words } from './tool';

const input = z.strictObject({
  command: z.string().min(1).max(MAX_JUDGED_BYTES).optional().describe('A shell command. It is read, and never run.'),
  cwd: words("The command's folder. The root, unless given.").optional(),
  path: words('A file to write or delete.').optional(),
  content: z.string().max(MAX_JUDGED_BYTES).optional().describe("The file's whole new text."),
  delete: z.boolean().optional().describe('True to delete the file or folder.'),
});

export const wouldBlockTool = tool({
  name: 'would-block',
  description:
    'Says whether the guards would block a change, and how to fix it, without making the change. Give a command, or a path with content, or a path with delete.',
  input,
  async answer(change, { project }) {
    const { rules, flaw } = readFreshRules(project);
    const paused = readPause(project);
    const cwd = path.join(project.root, pathInProject(project, change.cwd ?? '.'));
    const judging = { project, rules, isPaused: paused !== undefined };
    const { effects, rulings, unchecked } = await judgeCall(judging, actionOf(project, change), cwd);
    const findings = ['block', 'warn'].flatMap((mode) => rulings.filter((ruling) => ruling.mode === mode));
    return {
      blocked: findings.some(({ mode }) => mode === 'block'),
      findings,
      unchecked: [
        ...unchecked,
        ...(paused ? [`guards are ${describePause(paused)}`] : []),
        ...(flaw ? [flaw] : []),
        ...(effects.isComplete ? [] : ['only running it shows all that it writes, which is judged when you stop']),
      ],
    };
  },
});

function actionOf(
  project: Project,
  { command, path: given, content, delete: deletes }: z.output<typeof input>,
): Action {
  const asked = [command !== undefined, content !== undefined, deletes].filter(Boolean).length;
  if (asked === 1 && command !== undefined && given === undefined) return { kind: 'shell', script: command };
  if (asked !== 1 || command !== undefined || given === undefined)
    throw new MisslogError('Give one of these: "command", "path" with "content", or "path" with "delete": true.');
  const file = path.join(project.root, pathInProject(project, given));
  return deletes ? { kind: 'delete', path: file } : { kind: 'write', path: file, text: content };
}
