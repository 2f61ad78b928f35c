import { readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import { REFUSAL_EXIT_CODE } from '../agents/formats/hook-dialect';
import { fileNameFor } from '../project/paths';
import { misslogHome } from '../project/project';
import { readText } from '../project/text-file';
import { quoteForSh } from '../shell/quote';

const BUNDLES = ['hook.cjs', 'hook-loader.cjs'];

/** An installation of Misslog, which lends the hooks a copy of its code and the Node that it runs on. */
export interface Host {
  readonly version: string;
  /** The folder of the built files. */
  readonly dist: string;
  readonly node: string;
  /** Set for an editor, whose hooks last only as long as the extension is installed in one of its profiles. */
  readonly editor?: { readonly extensionId: string; readonly extensionsFolder: string; readonly userFolder: string };
}

const RUN_SCRIPT = `# Misslog's hook runtime, sourced by a repository's .misslog/hook.sh. Each file in hosts/ may name a Node.
node=
find_node() {
  for candidate in "$@"; do
    if [ -f "$candidate" ] && [ -x "$candidate" ]; then node=$candidate; return; fi
  done
  node=$(command -v node)
}
for host in "$runtime"/hosts/*.sh; do
  [ -n "$node" ] || [ ! -r "$host" ] || . "$host"
done
if [ -n "$node" ]; then
  # These slow Node's start, and only checks need them.
  [ "$2" = stop ] || unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
  ELECTRON_RUN_AS_NODE=1 "$node" "$runtime/hook-loader.cjs" "$@"
  case $? in
    0) exit 0 ;;
    ${REFUSAL_EXIT_CODE}) exit 2 ;;
  esac
fi
`;

/** Copies the hook into the user's home, where no update of the editor or the extension moves it. */
export async function installRuntime(host: Host): Promise<void> {
  const folder = path.join(misslogHome(), 'runtime');
  const installed = readText(path.join(folder, 'version'))?.trim() ?? '';
  if (host.version.localeCompare(installed, 'en', { numeric: true }) >= 0) {
    const bundles = BUNDLES.map((name) => [name, readText(path.join(host.dist, name))] as const);
    const files = [...bundles, ['run.sh', RUN_SCRIPT], ['version', `${host.version}\n`]] as const;
    let changed = false;
    for (const [name, text] of files) changed = (await update(path.join(folder, name), text)) || changed;
    const stale = changed ? (await readdir(folder)).filter((name) => name.endsWith('.cache')) : [];
    await Promise.all(stale.map((name) => rm(path.join(folder, name), { force: true })));
  }
  const name = host.editor ? `editor-${fileNameFor(host.editor.extensionsFolder)}` : 'cli';
  await update(path.join(folder, 'hosts', `${name}.sh`), hostScript(host));
}

async function update(file: string, text: string | null): Promise<boolean> {
  if (text === null) throw new Error(`This installation of Misslog lacks ${path.basename(file)}.`);
  if (readText(file) === text) return false;
  await writeFile(file, text);
  return true;
}

function hostScript({ node, editor }: Host): string {
  const findNode = `find_node ${shellPath(node)} ${anyVersionOf(node)}`;
  if (!editor) return `${findNode}\n`;
  // The folder of a removed extension stays until the editor's next start. These lists change at once.
  const lists = `${shellPath(editor.extensionsFolder)}/extensions.json ${shellPath(editor.userFolder)}/profiles/*/extensions.json`;
  return `! grep -qsiF ${quoteForSh(`"${editor.extensionId}"`)} ${lists} || ${findNode}\n`;
}

/** An update moves Node to a folder named after the new commit, version or revision. */
function anyVersionOf(node: string): string {
  const pieces = node.split(/(?<=[/\\-])(?:[0-9a-f]{40}|v?\d+(?:\.\d+)*)(?=[/\\])/);
  return pieces.map(shellPath).join('*');
}

function shellPath(file: string): string {
  return quoteForSh(file.replaceAll(path.sep, '/'));
}
