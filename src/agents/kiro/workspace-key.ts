import { sha256 } from '../../project/sha256';

/** The name of a workspace's folder in Kiro's home. */
export function workspaceKey(root: string): string {
  return sha256(process.platform === 'win32' ? root.replaceAll('\\', '/').toLowerCase() : root).slice(0, 16);
}
