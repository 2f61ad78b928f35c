import type { Answer, Moment, Reply } from './hook-dialect';

/** The event names that most agents share. */
export const COMMON_EVENTS: Record<Moment, string> = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'pre-tool': 'PreToolUse',
  stop: 'Stop',
};

/** Says nothing where no field is set. */
export function jsonReply(fields: object): Reply {
  const stdout = JSON.stringify(fields);
  return stdout === '{}' ? {} : { stdout };
}

/** The reply that most agents share. It never says "allow", which would skip the person's own approval. */
export function commonReply(moment: Moment, { block, toAgent, toPerson }: Answer): object {
  const told = { systemMessage: toPerson };
  if (moment === 'stop') return block ? { ...told, decision: 'block', reason: block } : told;
  if (!block && !toAgent) return told;
  const specific = block ? denial(block) : { additionalContext: toAgent };
  return { ...told, hookSpecificOutput: { hookEventName: COMMON_EVENTS[moment], ...specific } };
}

export function denial(reason: string): object {
  return { permissionDecision: 'deny', permissionDecisionReason: reason };
}

/** For an agent with no channel to the person: the agent gets the word as context, and passes it on. */
export function relayed({ toAgent, toPerson }: Answer): string | undefined {
  const relay = toPerson && toPerson !== toAgent ? `Tell the user this once, then go on. ${toPerson}` : undefined;
  return [toAgent, relay].filter(Boolean).join('\n') || undefined;
}
