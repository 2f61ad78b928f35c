import { quoteForSh } from '../shell/quote';
import type { Session } from '../turns/session-files';

export function allowCommand(items: readonly string[], { session }: Session): string {
  return ['misslog', 'allow', ...items, ...(session ? ['--session', session] : [])].map(quoteForSh).join(' ');
}
