import { PYTHON_LIBRARY } from '../graph/python-library';
import type { Scope } from './python-values';
import type { Source } from './source';

/** What the top of a file gives a kept test, and the imports that the test then needs of its own. */
export class PythonScope implements Scope {
  readonly imports = new Set<string>();
  /** By name: the module that it is from, "import" for a module itself, and "class" for one declared here. */
  private readonly origins = new Map<string, string>();

  /** `parameters` hide the file's names. `words` are all that the test uses, which an import must not hide. */
  constructor(
    source: Source,
    private readonly parameters: readonly string[],
    private readonly words: ReadonlySet<string>,
  ) {
    for (const node of source.top.getChildren('ImportStatement')) {
      const [, module = 'import', names = ''] = /^(?:from\s+(\S+)\s+)?import\s([^]*)/.exec(source.of(node)) ?? [];
      for (const name of names.replace(/#.*|[()\\]/g, '').split(',')) this.origins.set(name.trim(), module);
    }
    for (const [, name = ''] of source.text.matchAll(
      /^(?:class )?([A-Z]\w*)(?:[(:]| = (?:\w+\.)?(?:namedtuple|NamedTuple|Enum)\()/gm,
    ))
      this.origins.set(name, 'class');
  }

  isOwnClass(name: string): boolean {
    const origin = this.origins.get(name);
    return /^[A-Z]/.test(name) && origin !== undefined && !PYTHON_LIBRARY.has(origin.split('.')[0] ?? '');
  }

  standard(module: string, name?: string): string {
    const wanted = name ?? module;
    if (this.origins.get(wanted) === (name ? module : 'import') && !this.parameters.includes(wanted)) return wanted;
    const alias = this.words.has(wanted) ? `${wanted}_` : wanted;
    this.imports.add(`${name ? `from ${module} ` : ''}import ${wanted}${alias === wanted ? '' : ` as ${alias}`}`);
    return alias;
  }
}
