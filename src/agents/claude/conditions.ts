import path from 'node:path';
import { isInside } from '../../project/paths';
import { homeFolder } from '../formats/home-folder';
import { type HookConditions, settingsIn, switchedOffIn, TRUSTED } from '../formats/hook-conditions';
import { fieldsOf } from '../formats/payload';
import { claudeHooks } from './hooks';

export const claudeConditions: HookConditions = {
  ignoresRootHooks: true,

  trust({ root }, home) {
    const { local, shared } = claudeHooks.files;
    const deciding = [path.join(root, local), path.join(root, shared), path.join(home, 'settings.json')]
      .map((file) => ({ file, isOff: settingsIn(file).disableAllHooks }))
      .find(({ isOff }) => isOff !== undefined);
    if (deciding?.isOff === true) return switchedOffIn(root, deciding.file);
    const { projects } = settingsIn(path.join(homeFolder('', 'CLAUDE_CONFIG_DIR'), '.claude.json'));
    const isAccepted = Object.entries(fieldsOf(projects)).some(
      ([folder, state]) => fieldsOf(state).hasTrustDialogAccepted === true && isInside(folder, root),
    );
    // Not a fault: a headless run needs no trust, and an interactive one does not start without it.
    return isAccepted ? TRUSTED : { state: 'unknown', reason: 'it asks when it is first started here' };
  },
};
