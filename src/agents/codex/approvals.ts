import path from 'node:path';
import { sha256 } from '../../project/sha256';
import { readText } from '../../project/text-file';
import { HOOK_TIMEOUTS, MOMENTS } from '../formats/hook-dialect';
import { positionOf } from '../formats/our-entries';
import { COMMON_EVENTS } from '../formats/replies';
import { codexHooks, entryAt, matcherAt } from './hooks';

/** What Codex saves under `hooks.state` when a person approves a hook. */
export interface Approval {
  readonly event: string;
  /** Undefined where the checkout's file lacks the hook. */
  readonly key: string | undefined;
  readonly hash: string;
}

export function approvalsNeeded(checkout: string): Approval[] {
  const file = path.join(checkout, codexHooks.files.shared);
  const text = readText(file) ?? '';
  return MOMENTS.map((moment) => {
    const event = COMMON_EVENTS[moment];
    const eventName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const command = codexHooks.commands(moment)[process.platform === 'win32' ? 'windows' : 'posix'];
    // Codex hashes this JSON with its keys in alphabetical order.
    const hooks = [{ async: false, command, timeout: HOOK_TIMEOUTS[moment], type: 'command' }];
    const hash = sha256(JSON.stringify({ event_name: eventName, hooks, matcher: matcherAt(moment) }));
    const position = positionOf(text, entryAt(moment));
    return { event, key: position && [file, eventName, ...position].join(':'), hash: `sha256:${hash}` };
  });
}
