import path from 'node:path';
import type { Action } from '../../src/agents/formats/hook-dialect';
import { predictEffects } from '../../src/guards/effects';
import { judge, kindOf } from '../../src/guards/guards';
import { type GuardDraft, guardSchema } from '../../src/guards/schema';
import type { Scratch } from '../support/scratch';

/** What a guard says to a tool call, or to a shell script. */
export async function messagesOf({ root }: Scratch, draft: GuardDraft, call: Action | string): Promise<string[]> {
  const guard = guardSchema.parse(draft);
  const action: Action = typeof call === 'string' ? { kind: 'shell', script: call } : call;
  const watched = kindOf(guard)
    .watches(guard)
    .map((base) => path.join(root, base));
  return judge('guard', guard, await predictEffects(action, { root, cwd: root, watched })).map(
    ({ message }) => message,
  );
}
