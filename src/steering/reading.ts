import type { Project } from '../project/project';
import type { Clauses } from './clauses';
import { unquoted } from './code-spans';
import { globFor, treeOf } from './file-tree';

/** A sentence, and where it holds. */
export interface Reading extends Clauses {
  readonly project: Project;
  readonly meant: string;
  /** Globs. Empty for the whole project. */
  readonly scope: readonly string[];
  /** Where its names are looked up first. Empty for the root. */
  readonly folder: string;
}

const DESCRIBED =
  /^(?:(?:the|any|all|our|an?) )?(?:(?:auto-?)?generated |vendored |existing |compiled |built |legacy )*(?:(?:files?|code|anything|everything|contents?|output|artifacts) (?:in|under|inside|within|of) (?:the )?|(?:file|folder|directory) )?(`[^`]+`|\S+)(?: (?:files?|folders?|director(?:y|ies)|dir|submodule))?$/i;

/** The name in "any file under `db/seed/`", where the words say no more than that. */
export function nameIn(words: string): string | undefined {
  const written = DESCRIBED.exec(words)?.[1] ?? '';
  const name = unquoted(written)
    .replaceAll('\\', '/')
    .replace(/^\.\/|^@(?=\S+\.\w+$)/, '');
  const isPath =
    /[/.]|^[A-Z]\w*file$|^[A-Z]{4,}$|^node_modules$/.test(name) ||
    name !== written ||
    /(?:folder|directory)$/.test(words);
  // `Base*` is likelier to name classes.
  return isPath && !/^\w*\*\w*$/.test(name) && /^[^\s<>$~:]*[\p{L}\p{N}][^\s<>$~:]*$/u.test(name) ? name : undefined;
}

/** The globs for a name, if the project has what it names and there is no doubt which. */
export async function globsNamed(name: string, { project, folder }: Reading, takesAll = false): Promise<string[]> {
  const tree = await treeOf(project);
  const plain = name.replace(/\/\*+(?:\/\*)?$/, '/');
  if (!/[*{]/.test(plain)) {
    const found = tree.locate(plain, folder);
    return found.length === 1 || takesAll ? found.map(globFor) : [];
  }
  const glob = name.replace(/^\//, '');
  const from = (base: string) =>
    (base ? `${globFor(base)}/` : '') + (glob.replace(/\/$/, '').includes('/') ? glob : `**/${glob}`);
  return [from(folder), from('')].filter((each) => tree.matching([each]).length > 0).slice(0, 1);
}

export async function globsIn(words: string, reading: Reading): Promise<string[]> {
  const name = nameIn(words);
  return name === undefined ? [] : globsNamed(name, reading);
}
