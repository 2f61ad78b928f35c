import path from 'node:path';
import { isInside, realPath } from '../../project/paths';
import { type HookConditions, settingsIn, switchedOffIn, TRUSTED } from '../formats/hook-conditions';

const MEND = 'Start its CLI here and trust the folder for good, or pass --trust-folder to a headless run.';

export const copilotConditions: HookConditions = {
  ignoresRootHooks: false,
  afterSetUp: `Copilot skips hooks, without a word, in a folder that it does not trust. ${MEND}`,

  trust({ root }, home) {
    const own = ['settings.json', 'config.json'].map((name) => path.join(home, name));
    const ofProject = ['settings.local.json', 'settings.json'].map((name) => path.join(root, '.github/copilot', name));
    const switchedOff = [...ofProject, ...own].find((file) => settingsIn(file).disableAllHooks === true);
    if (switchedOff) return switchedOffIn(root, switchedOff);
    const settings = own.map(settingsIn);
    const isListed = settings
      .flatMap(({ trustedFolders }) => trustedFolders)
      .some((folder) => typeof folder === 'string' && isInside(realPath(folder), root));
    if (isListed || process.env.COPILOT_ALLOW_ALL === 'true') return TRUSTED;
    // Without settings of the CLI's, this person uses Copilot in the editor.
    if (settings.every((each) => Object.keys(each).length === 0)) {
      return { state: 'unknown', reason: 'VS Code keeps workspace trust to itself', mend: MEND };
    }
    return { state: 'no', reason: 'its CLI does not trust this folder', mend: MEND };
  },
};
