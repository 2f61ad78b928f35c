import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { withDenied } from '../formats/deny-list';
import { type Denial, type Rules, yamlList } from '../formats/rules';
import { claudeHooks, readSettings } from './hooks';

export function claudeRules(home: string): Rules {
  return {
    files: {
      // A new CLAUDE.md would switch AGENTS.md off.
      team: ['CLAUDE.md', '.claude/CLAUDE.md'].map((file) => ({ path: file, onlyIfPresent: true })),
      user: [{ path: path.join(home, 'CLAUDE.md'), onlyIfPresent: true }],
    },
    folder: {
      paths: { team: '.claude/rules', user: path.join(home, 'rules') },
      extension: '.md',
      fields: (globs) => (globs.length > 0 ? yamlList('paths', globs) : []),
    },
    deny: (denial, isLocal) => ({
      path: claudeHooks.files[isLocal ? 'local' : 'shared'],
      change(text) {
        if (text?.trim() && !readSettings(text)) throw new MisslogError('Claude Code ignores all but plain JSON.');
        return withDenied(text ?? '', entriesFor(denial));
      },
    }),
  };
}

function entriesFor(denial: Denial): string[] {
  // Edit stands for every tool that writes, and one slash for the project's root.
  if (denial.kind === 'paths') return denial.globs.map((glob) => `Edit(/${glob})`);
  // A last star also stands for no more words, but only where it is the only one.
  const endings = denial.later.flatMap((word) => [`${word} *`, `* ${word}`, `* ${word} *`]);
  return (endings.length > 0 ? endings : ['*']).map((ending) => `Bash(${denial.words.join(' ')} ${ending})`);
}
