// Takes out of a text what is true only of the machine that the session ran on.
import { homedir } from 'node:os';
import path from 'node:path';
import { relativePath } from '../project/paths';

const START = String.raw`(?<![\w./\\~:$}-])(?:file://)?`;
const END = String.raw`(?![\w-]|\.\w)`;
const REST = String.raw`[^\s"'\`;|&<>()]*`;
const HOMES = new RegExp(String.raw`${START}(?:/(?:home|Users)/[\w.-]+|/root|[A-Z]:[\\/]Users[\\/][\w.-]+)${END}`, 'g');
const PROGRAM = new RegExp(String.raw`(?:\$HOME|${START}/(?:usr|opt|nix))${REST}/s?bin/(?=\w)`, 'g');
const ELSEWHERE = new RegExp(
  String.raw`${START}(?:/(?:tmp|private|var/(?:folders|tmp)|mnt|media|opt|Volumes|workspaces?)/|[A-Z]:\\)${REST}`,
  'g',
);

/** Paths in the project are given from `from`, which is a folder of it. */
export function portable(text: string, root: string, from = root): string {
  const toRoot = relativePath(from, root);
  const beside = path.dirname(root);
  const steps: [folder: string, name: string][] = [
    [from, '.'],
    [root, toRoot || '.'],
    [homedir(), '$HOME'],
  ];
  // The folder that holds the project says as much about the machine, unless it is the top.
  if (path.dirname(beside) !== beside) steps.push([beside, path.posix.join(toRoot, '..')]);
  return steps
    .reduce((done, [folder, name]) => renamed(done, folder, name), text)
    .replace(HOMES, () => '$HOME')
    .replace(PROGRAM, '')
    .replace(ELSEWHERE, (file) => `path/to/${path.win32.basename(file)}`);
}

function renamed(text: string, folder: string, name: string): string {
  if (path.dirname(folder) === folder) return text;
  const spelled = folder.replace(/[^\w]/g, (mark) =>
    /[\\/]/.test(mark) ? String.raw`[\\/]` : mark === ' ' ? String.raw`(?:\\? |%20)` : `\\\\?\\${mark}`,
  );
  const pattern = new RegExp(String.raw`${START}${spelled}${END}([\\/](?=[^\s"'\`]))?`, 'g');
  return text.replace(pattern, (_all, slash?: string) => (!slash ? name : name === '.' ? '' : `${name}/`));
}

/** The same for a command, whose program is only found in the folder with its "./". */
export function portableCommand(script: string, root: string, cwd: string): string {
  const text = portable(script, root, cwd);
  const opensWithOwnFile = script.replace(/^["']|\\(?= )/g, '').startsWith(cwd + path.sep);
  return opensWithOwnFile ? text.replace(/^["']?/, '$&./') : text;
}
