import path from 'node:path';
import type { Rules } from '../formats/rules';
import { contextFileNames } from './sources';

/** It ignores the policies in a project, so it has no deny rules here. */
export function geminiRules(home: string, root: string): Rules {
  const names = contextFileNames(home, root);
  return {
    files: {
      team: names.map((name) => ({ path: name })),
      // A name that only this project's settings give would not be loaded in any other.
      user: contextFileNames(home).map((name) => ({ path: path.join(home, name) })),
    },
  };
}
