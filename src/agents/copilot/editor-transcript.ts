// VS Code keeps a window's chats in `workspaceStorage/<id>/chatSessions/`.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { orNothing } from '../../project/or-nothing';
import { settingsIn } from '../formats/hook-conditions';
import { fieldsOf, nameOf } from '../formats/payload';
import type { RewrittenFormat } from '../formats/transcript';
import { amongRoots, firstText, metadataIn, pathOfUri } from '../formats/transcript-places';
import { listOf } from '../formats/transcript-text';
import { replayChat } from './editor-transcript-log';
import { readRequest } from './editor-transcript-requests';

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'VSCodium - Insiders', 'Code - OSS'];
const CHAT = /^[^/]+\/chatSessions\/[^/]+\.jsonl?$/;

export const copilotEditorFormat: RewrittenFormat = {
  records: ['steering', 'skill'],
  folders: (roots) =>
    userDataFolders(process.platform).map((userData) => {
      const folder = path.join(userData, 'User', 'workspaceStorage');
      const enters = (subfolder: string) => {
        const [id = '', ...below] = subfolder.split('/');
        if (below.length > 0) return below.join('/') === 'chatSessions';
        const opened = openedFolders(path.join(folder, id));
        return !opened || amongRoots(opened, roots) !== undefined;
      };
      // A chat that was moved to the newer format leaves its old file behind.
      return { folder, enters, holds: (file) => CHAT.test(file) && !existsSync(path.join(folder, `${file}l`)) };
    }),

  identify(file, opening, roots) {
    const opened = openedFolders(path.join(file, '../..'));
    const start = opening();
    const cwd = opened ? (amongRoots(opened, roots) ?? opened[0]) : roots.find((root) => namesFileIn(root, start));
    if (cwd === undefined) return undefined;
    return { id: path.parse(file).name, cwd, title: orNothing(() => firstText(start, 'customTitle')) };
  },

  readWhole: (text) => listOf(replayChat(text).requests).flatMap((request) => readRequest(fieldsOf(request))),
};

export function userDataFolders(platform: NodeJS.Platform): string[] {
  const { APPDATA, LOCALAPPDATA, XDG_CONFIG_HOME, XDG_DATA_HOME } = process.env;
  const chosenOr = (chosen: string | undefined, usual: string) => nameOf(chosen) ?? path.join(homedir(), usual);
  const settings: Partial<Record<NodeJS.Platform, string>> = {
    darwin: chosenOr(undefined, 'Library/Application Support'),
    win32: chosenOr(APPDATA, 'AppData/Roaming'),
  };
  const codeServer =
    platform === 'win32'
      ? path.join(chosenOr(LOCALAPPDATA, 'AppData/Local'), 'code-server', 'Data')
      : path.join(chosenOr(XDG_DATA_HOME, '.local/share'), 'code-server');
  const base = settings[platform] ?? chosenOr(XDG_CONFIG_HOME, '.config');
  return [...EDITORS.map((editor) => path.join(base, editor)), codeServer];
}

/** Undefined where the editor has not written them down, which one that runs in a browser may never do. */
export function openedFolders(storage: string): string[] | undefined {
  const { folder, workspace } = metadataIn(path.join(storage, 'workspace.json'));
  if (!folder && !workspace) return undefined;
  const file = pathOfUri(workspace);
  if (!file) return [pathOfUri(folder) ?? []].flat();
  return listOf(orNothing(() => settingsIn(file).folders)).flatMap((entry) => {
    const { path: relative, uri } = fieldsOf(entry);
    return typeof relative === 'string' ? path.resolve(file, '..', relative) : (pathOfUri(uri) ?? []);
  });
}

/** In a URI that the editor attached, as opposed to a path that someone mentioned. */
function namesFileIn(root: string, chat: string): boolean {
  const uriPath = path.posix.join('/', root.replaceAll(path.sep, '/'), '/');
  return chat.toLowerCase().includes(`"path":"${uriPath.toLowerCase()}`);
}
