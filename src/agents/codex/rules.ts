import path from 'node:path';
import { appendLines } from '../../project/lines';
import type { Rules } from '../formats/rules';
import { hasText, OVERRIDE } from './steering';

export function codexRules(home: string): Rules {
  const filesIn = (folder: string) => {
    const plain = path.join(folder, 'AGENTS.md');
    const override = path.join(folder, OVERRIDE);
    // In the home an empty override is passed over, until a rule is written to it.
    const isIdle = folder === home && !hasText(override);
    return [{ path: plain }, ...(isIdle ? [] : [{ path: override, onlyIfPresent: true, replaces: plain }])];
  };
  return {
    files: { team: filesIn(''), user: filesIn(home) },
    denyFiles: '.codex/rules/no-*.rules',
    deny(denial) {
      // Its rules see only how a command starts.
      if (denial.kind !== 'command' || denial.later.length > 0) return undefined;
      const pattern = denial.words.map((word) => JSON.stringify(word)).join(', ');
      const opening = `prefix_rule(pattern=[${pattern}], decision="forbidden"`;
      const rule = `${opening}, justification=${JSON.stringify(denial.reason)})`;
      return {
        path: `.codex/rules/no-${denial.words.join('-').replace(/\W+/g, '-').slice(0, 60)}.rules`,
        change: (text) => (text?.includes(opening) ? text : appendLines(text ?? '', [rule])),
      };
    },
  };
}
