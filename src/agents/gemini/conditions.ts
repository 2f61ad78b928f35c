import path from 'node:path';
import { isInside, realPath } from '../../project/paths';
import { type HookConditions, settingsIn, TRUSTED } from '../formats/hook-conditions';
import { fieldsOf } from '../formats/payload';
import { switchesOursOff } from './hooks';

const MEND = 'Start Gemini CLI here and trust the folder. With --skip-trust it runs, but without hooks.';

export const geminiConditions: HookConditions = {
  ignoresRootHooks: true,
  afterSetUp: `Gemini CLI runs hooks only in a trusted folder. ${MEND}`,

  trust({ root }, home) {
    const settings = settingsIn(path.join(home, 'settings.json'));
    if (switchesOursOff(settings)) {
      const mend = 'Run "/hooks enable-all" in it, and see that "hooksConfig.enabled" is not false.';
      return { state: 'no', reason: 'your own settings.json switches them off', mend };
    }
    const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: file } = process.env;
    const isTrusted =
      forced === 'true' ||
      fieldsOf(fieldsOf(settings.security).folderTrust).enabled === false ||
      isListed(root, file ?? path.join(home, 'trustedFolders.json'));
    if (isTrusted && forced !== 'false') return TRUSTED;
    return { state: 'no', reason: 'it does not trust this folder', mend: MEND };
  },
};

/** The rule with the longest path decides. */
function isListed(root: string, file: string): boolean {
  const [, level] =
    Object.entries(settingsIn(file))
      .filter(([folder, rule]) => isInside(realPath(rule === 'TRUST_PARENT' ? path.dirname(folder) : folder), root))
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === 'TRUST_FOLDER' || level === 'TRUST_PARENT';
}
