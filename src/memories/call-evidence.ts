import path from 'node:path';
import type { Action } from '../agents/formats/hook-dialect';
import { predictEffects } from '../effects/predict';
import { withoutFrontMatter } from '../lessons/lesson';
import { absolutePath, realPath } from '../project/paths';
import type { Project } from '../project/project';
import type { RecordedCall } from '../sessions/recorded-calls';
import { writesOf } from '../sessions/writes';
import type { Memory } from './memory';

const SHORTEST_QUOTE = 8;
const MEMORY_TOOL = /memor/i;
const ONLY_LOOKS = /(?:^|[\s_/-])(?:view|read|get|list|search|recall|retrieve|delete)(?:$|[\s_])/i;

/** Whether a call wrote words that the memory has, wrote other words to its place, or only wrote some memory. */
export async function evidenceIn(
  project: Project,
  call: RecordedCall,
  memory: Memory,
): Promise<'words' | 'place' | 'tool' | undefined> {
  const { tool, summary, action, cwd } = call;
  const name = memory.path === undefined ? undefined : path.basename(memory.path);
  if (MEMORY_TOOL.test(tool)) {
    if (ONLY_LOOKS.test(tool) || ONLY_LOOKS.test(summary.split(' ', 1).join())) return undefined;
    const isAimed = [name && `/${name}`, memory.key].some((word) => word && summary.includes(word));
    // Two files may hold one sentence, and a row is known only by what it says.
    if ((isAimed || name === undefined) && quotes(summary, memory)) return 'words';
    return isAimed ? 'place' : 'tool';
  }
  if (memory.path === undefined || name === undefined) return undefined;
  if (action?.kind === 'shell' && memory.agent === null && /\bmisslog\b.*\blesson\b/.test(action.script)) {
    return quotes(action.script, memory) ? 'words' : undefined;
  }
  if (!summary.includes(name)) return undefined;

  const file = realPath(absolutePath(project.root, memory.path));
  const isOurs = (written: string) =>
    realPath(absolutePath(cwd, written)) === file ||
    // In any worktree.
    (memory.isCommitted === true && absolutePath(cwd, written).replaceAll(path.sep, '/').endsWith(`/${memory.path}`));
  // Of a transcript that the agent has deleted, the index has only each tool's name and path.
  if (!action) return /write|edit|replace|create/i.test(tool) && isOurs(summary) ? 'place' : undefined;
  const texts = await textsWritten(project, action, cwd, isOurs);
  if (texts.length === 0) return undefined;
  return texts.some((text) => isStillIn(text, memory)) ? 'words' : 'place';
}

/** What an action adds to a file. Empty text stands for a write that does not show its words. */
async function textsWritten(
  project: Project,
  action: Action,
  cwd: string,
  isOurs: (file: string) => boolean,
): Promise<string[]> {
  switch (action.kind) {
    case 'several':
      return (await Promise.all(action.actions.map((each) => textsWritten(project, each, cwd, isOurs)))).flat();
    case 'write':
      return isOurs(action.path) ? [action.text ?? ''] : [];
    case 'edit':
      return isOurs(action.path) ? action.replacements.map(({ to }) => to) : [];
    case 'shell': {
      const { changes } = await predictEffects(action, { project, cwd, watched: () => [] });
      const own = changes.filter(
        (change) => change.kind !== 'delete' && isOurs(path.resolve(project.root, change.path)),
      );
      // The prediction starts from the file as it is now, so only the lines that the script spells out are its own.
      return own.map(({ after }) =>
        linesOf(after() ?? '')
          .filter((line) => action.script.includes(line))
          .join('\n'),
      );
    }
    case 'patch':
      return writesOf(action).flatMap(({ path: file, added }) => (isOurs(file) ? added.join('\n') : []));
    default:
      return [];
  }
}

/** Agents add to the front matter as they save, so only what follows it is compared. */
function isStillIn(written: string, { content }: Memory): boolean {
  const lines = linesOf(withoutFrontMatter(written));
  const telling = lines.filter((line) => line.length >= SHORTEST_QUOTE && !line.startsWith('#'));
  return (telling.length > 0 ? telling : lines).some((line) => content.includes(line));
}

function quotes(text: string, { content, title }: Memory): boolean {
  return [title, ...linesOf(withoutFrontMatter(content))].some(
    (line) => line.length >= SHORTEST_QUOTE && !line.startsWith('#') && text.includes(line),
  );
}

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
}
