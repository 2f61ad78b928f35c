import { findNode, parseJsonc } from '../../project/jsonc';
import { setJson } from '../../project/jsonc-edit';
import { withDenied } from '../formats/deny-list';
import type { Denial, Rules } from '../formats/rules';

const CLI_SETTINGS = '.cursor/cli.json';
const ALLOW = ['permissions', 'allow'];

/** A user's own rules are kept in its settings, and in no file. */
export const cursorRules: Rules = {
  files: { team: [], user: [] },
  folder: {
    paths: { team: '.cursor/rules' },
    extension: '.mdc',
    // Its parser would take quotes for part of a glob.
    fields: (globs) => (globs.length > 0 ? [`globs: ${globs.join(',')}`, 'alwaysApply: false'] : ['alwaysApply: true']),
  },
  denyFiles: CLI_SETTINGS,
  deny(denial) {
    if (denial.kind === 'command' && denial.later.length > 0) return undefined;
    return {
      path: CLI_SETTINGS,
      change(text) {
        const denied = withDenied(text ?? '', entriesFor(denial));
        // Both lists are required.
        return findNode(parseJsonc(denied).tree, ALLOW) ? denied : setJson(denied, ALLOW, []);
      },
    };
  },
};

function entriesFor(denial: Denial): string[] {
  if (denial.kind === 'paths') return denial.globs.map((glob) => `Write(${glob})`);
  const [program = '', ...args] = denial.words;
  if (args.length === 0) return [`Shell(${program})`];
  return ['', ' *'].map((rest) => `Shell(${program}:${args.join(' ')}${rest})`);
}
