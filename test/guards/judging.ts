import path from 'node:path';
import type { Action } from '../../src/agents/formats/hook-dialect';
import type { Effects } from '../../src/effects/effects';
import { predictEffects } from '../../src/effects/predict';
import { judge, kindOf } from '../../src/guards/guards';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import type { Scratch } from '../support/scratch';

/** What a guard says to a tool call, or to a shell script. */
export async function messagesOf(
  { root, project }: Scratch,
  draft: GuardDraft,
  call: Action | string,
): Promise<string[]> {
  const guard = guardSchema.parse(draft);
  const action: Action = typeof call === 'string' ? { kind: 'shell', script: call } : call;
  const watched = () =>
    kindOf(guard)
      .watches(guard)
      .map((base) => path.join(root, base));
  const findings = await judge('guard', guard, await predictEffects(action, { project, cwd: root, watched }));
  return findings.map(({ message }) => message);
}

/** The effects of a turn, from the files before it and those that it changed. Null deletes a file. */
export function turnOf(before: Record<string, string>, changed: Record<string, string | null>): Effects {
  const after: Record<string, string | null | undefined> = { ...before, ...changed };
  return {
    commands: [],
    isFinal: true,
    changes: Object.entries(changed).map(([file, text]) => ({
      path: file,
      kind: text === null ? 'delete' : file in before ? 'change' : 'create',
      before: () => before[file] ?? '',
      after: () => text ?? '',
    })),
    read: (file) => after[file] ?? undefined,
    files: () => Promise.resolve(Object.keys(after).filter((file) => after[file] !== null)),
  };
}
