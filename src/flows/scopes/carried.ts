// The team's and the user's scope are the agents' own steering. What a step's agent would not load, its prompt carries.
import { AGENTS, agentById } from '../../agents/agents';
import type { Level } from '../../agents/formats/rules';
import { absolutePath, isInside } from '../../project/paths';
import type { Project } from '../../project/project';
import { type Loaded, loadingOf } from '../../rules/loading';
import { LIST_MARK, lessonsIn, type Statement } from './statements';

/** Who works on a step. */
export interface Reader {
  /** An agent's id. A command or a local model loads no steering. */
  readonly agent?: string;
  readonly isCleanHome: boolean;
}

export interface Carried {
  readonly rules: Record<Level, Statement[]>;
  /** The team's steering files, for a worker that finds none by itself. */
  readonly unread: string[];
}

/** Only the rules that were approved here are copied. The rest of a person's steering is for the agent that they gave it. */
export async function carriedTo(project: Project, reader: Reader): Promise<Carried> {
  const loading = await loadingOf({ project, agents: [], items: [] });
  const isGeneral = ({ applies }: Loaded) => /^(?:always$|for )/.test(applies);
  const isKnown = agentById(reader.agent ?? '') !== undefined;
  const own = (isKnown ? loading(reader.agent ?? '') : []).filter(
    (file) => isGeneral(file) && !(reader.isCleanHome && levelOf(project, file.path) === 'user'),
  );
  const all = new Map(AGENTS.flatMap(({ id }) => loading(id).filter(isGeneral)).map((file) => [file.path, file]));
  const said = new Set(own.flatMap(({ path, text }) => lessonsIn(path, text)).map(wordsOf));
  const rules: Carried['rules'] = { team: [], user: [] };
  for (const { path, text, applies } of all.values()) {
    for (const rule of lessonsIn(path, text)) {
      if (said.has(wordsOf(rule))) continue;
      said.add(wordsOf(rule));
      rules[levelOf(project, path)].push(applies === 'always' ? rule : { ...rule, text: `${rule.text} (${applies})` });
    }
  }
  const always = [...all.values()].filter(
    ({ path, applies }) => applies === 'always' && levelOf(project, path) === 'team',
  );
  return { rules, unread: isKnown ? [] : always.map(({ path }) => path) };
}

export function levelOf({ root }: Project, file: string): Level {
  return isInside(root, absolutePath(root, file)) ? 'team' : 'user';
}

function wordsOf({ text }: Statement): string {
  return text.replace(LIST_MARK, '');
}
