import type { Memories } from '../formats/memories';

export const cursorMemories: Memories = {
  stores: () => [],
  whyNone: () => 'Cursor keeps no memories on disk that Misslog can read.',
};
