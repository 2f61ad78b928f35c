import path from 'node:path';
import type { Rules } from '../formats/rules';

/** It takes deny rules only as flags. */
export function copilotRules(home: string): Rules {
  return {
    files: {
      team: [{ path: '.github/copilot-instructions.md' }],
      user: [{ path: path.join(home, 'copilot-instructions.md') }],
    },
    folder: {
      paths: { team: '.github/instructions', user: path.join(home, 'instructions') },
      extension: '.instructions.md',
      fields: (globs) => [`applyTo: ${JSON.stringify(globs.join(',') || '**')}`],
    },
  };
}
