import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { fileNameFor } from '../project/paths';
import { misslogHome } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { readBytes, readText } from '../project/text-file';
import { quoteForSh } from '../shell/quote';
import { MCP_BUNDLE, RUN_SCRIPTS, SHARED_BUNDLE } from './run-scripts';

/** An installation of Misslog, which lends the hooks a copy of its code and the Node that it runs on. */
export interface Host {
  readonly version: string;
  /** The folder of the built files. */
  readonly dist: string;
  readonly node: string;
  /** Set for an editor, whose hooks last only as long as the extension is installed in one of its profiles. */
  readonly editor?: { readonly extensionId: string; readonly extensionsFolder: string; readonly userFolder: string };
}

export function runtimeFolder(): string {
  return path.join(misslogHome(), 'runtime');
}

/** Undefined where this machine has no runtime. */
export function runtimeVersion(): string | undefined {
  return readText(path.join(runtimeFolder(), 'version'))?.trim();
}

export function isNewer(version: string, than: string): boolean {
  // Every command asks, and loading the collator takes longer than some of them.
  return version !== than && version.localeCompare(than, 'en', { numeric: true }) > 0;
}

/** Copies the hook and the MCP server into the user's home, where no update of the editor or the extension moves it. */
export async function installRuntime(host: Host): Promise<void> {
  if (!isNewer(runtimeVersion() ?? '', host.version)) await copyCode(host);
  const name = host.editor ? `editor-${fileNameFor(host.editor.extensionsFolder)}` : 'cli';
  await update(path.join(runtimeFolder(), 'hosts', `${name}.sh`), hostScript(host));
  await update(path.join(runtimeFolder(), 'hosts', `${name}.json`), hostRecord(host));
}

/** Brings a runtime that is there up to this version. It adds no host, so the hooks last no longer than they did. */
export async function upgradeRuntime(host: Host): Promise<void> {
  if (isNewer(host.version, runtimeVersion() ?? host.version)) await copyCode(host);
}

async function copyCode(host: Host): Promise<void> {
  const folder = runtimeFolder();
  const built = await readdir(host.dist);
  const names = built.filter((name) => /^hook.*\.cjs$/.test(name));
  const copy = (name: string) => update(path.join(folder, name), readBytes(path.join(host.dist, name)));
  // A chunk's name holds its hash, and the entry comes last, so a hook that runs meanwhile gets one version.
  const parts = built.filter((name) => /^hook-.*\.cjs$|\.wasm$/.test(name));
  const copied = await Promise.all([...parts, SHARED_BUNDLE, MCP_BUNDLE].map(copy));
  copied.push(await copy('hook.cjs'));
  for (const [name, text] of Object.entries({ ...RUN_SCRIPTS, version: `${host.version}\n` }))
    copied.push(await update(path.join(folder, name), text));
  const changed = copied.includes(true);
  const stale = changed
    ? (await readdir(folder)).filter((name) => /^hook.*\.cjs/.test(name) && !names.includes(name))
    : [];
  await Promise.all(stale.map((name) => rm(path.join(folder, name), { force: true })));
}

async function update(file: string, content: string | Buffer | null): Promise<boolean> {
  if (content === null) throw new Error(`This installation of Misslog lacks ${path.basename(file)}.`);
  if (readBytes(file)?.equals(Buffer.from(content))) return false;
  // Flushing a hundred files takes seconds on some disks, and set-up mends any that a power cut spoils.
  await replaceFile(file, content, { fsync: false });
  return true;
}

function hostScript({ node, editor }: Host): string {
  const glob = (pieces: readonly string[]) => pieces.map(shellPath).join('*');
  const findNode = `find_node ${shellPath(node)} ${glob(anyVersionOf(node))}`;
  if (!editor) return `${findNode}\n`;
  const lists = extensionLists(editor).map(glob).join(' ');
  return `! grep -qsiF ${quoteForSh(`"${editor.extensionId}"`)} ${lists} || ${findNode}\n`;
}

/** The same for PowerShell, as data. */
export function hostRecord({ node, editor }: Host): string {
  const glob = (pieces: readonly string[]) => pieces.map((piece) => piece.replace(/[[\]`*?]/g, '`$&')).join('*');
  const listing = editor && { id: `"${editor.extensionId}"`, lists: extensionLists(editor).map(glob) };
  return `${JSON.stringify({ node, anyVersion: glob(anyVersionOf(node)), listing })}\n`;
}

/** The folder of a removed extension stays until the editor's next start. These lists, cut at each `*`, change at once. */
function extensionLists({ extensionsFolder, userFolder }: NonNullable<Host['editor']>): string[][] {
  return [[`${extensionsFolder}/extensions.json`], [`${userFolder}/profiles/`, '/extensions.json']];
}

/** An update moves Node to a folder named after the new commit, version or revision. The path is cut at those. */
function anyVersionOf(node: string): string[] {
  return node.split(/(?<=[/\\-])(?:[0-9a-f]{40}|v?\d+(?:\.\d+)*)(?=[/\\])/);
}

function shellPath(file: string): string {
  return quoteForSh(file.replaceAll(path.sep, '/'));
}
