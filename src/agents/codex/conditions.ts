import path from 'node:path';
import { realPath } from '../../project/paths';
import { listed } from '../../project/wording';
import { type HookConditions, type Trust, TRUSTED } from '../formats/hook-conditions';
import { type Fields, fieldsOf } from '../formats/payload';
import { approvalsNeeded } from './approvals';
import { userConfig } from './user-config';

const APPROVE = 'Start Codex here, trust the folder, and approve our four hooks under /hooks.';

export const codexConditions: HookConditions = {
  ignoresRootHooks: false,
  afterSetUp: `Codex skips a hook, without a word, until it is approved. ${APPROVE}`,

  trust({ root, gitDir }, home) {
    const { projects, features, hooks } = userConfig(home);
    if (fieldsOf(features).hooks === false) {
      return { state: 'no', reason: 'its config.toml switches hooks off', mend: 'Take "hooks" out of [features].' };
    }
    // A worktree inherits the main checkout's trust, and runs its hook file.
    const checkout = gitDir && path.basename(gitDir) === '.git' ? path.dirname(gitDir) : root;
    const levelOf = (folder: string) =>
      fieldsOf(Object.entries(fieldsOf(projects)).find(([named]) => realPath(named) === folder)?.[1]).trust_level;
    if ((levelOf(root) ?? levelOf(checkout)) !== 'trusted') {
      return { state: 'no', reason: 'it does not trust this folder', mend: APPROVE };
    }
    return approvalOf(checkout, fieldsOf(fieldsOf(hooks).state));
  },
};

function approvalOf(checkout: string, states: Fields): Trust {
  const needed = approvalsNeeded(checkout);
  if (needed.some(({ key }) => !key)) {
    const reason = `in a worktree it runs the hooks of ${checkout}, which lacks ours`;
    return { state: 'no', reason, mend: 'Set Misslog up there too.' };
  }
  const skipped = needed.filter(({ key = '', hash }) => {
    const { trusted_hash, enabled } = fieldsOf(states[key]);
    return trusted_hash !== hash || enabled === false;
  });
  if (skipped.length === 0) return TRUSTED;
  const reason = `it has no approval for ${listed(skipped.map(({ event }) => event))}`;
  return { state: 'no', reason, mend: APPROVE };
}
