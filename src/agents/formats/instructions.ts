import path from 'node:path';
import { absolutePath } from '../../project/paths';
import { globsField, readFrontMatter } from './front-matter';
import { forFiles, type HarnessFile, type Reading } from './source';

const MAX_IMPORT_DEPTH = 5;

export function readAlways(): Reading[] {
  return [{ applies: 'always', loaded: true }];
}

/** An instruction file in which `@path` pulls in another file. */
export function readWithImports(file: HarnessFile): Reading[] {
  return [{ applies: 'always', loaded: true, imports: importsOf(file) }];
}

export function importsOf(file: HarnessFile): string[] {
  const prose = file.text.replace(/^[ \t]*(`{3,}|~{3,})[^]*?^[ \t]*\1|`[^`\n]*`/gm, '');
  return [...prose.matchAll(/(?<=^|\s)@([~\p{L}\p{M}\p{N}_./-]*[\p{L}\p{N}_])/gu)].map(([, target = '']) =>
    absolutePath(path.dirname(file.foundAt), target),
  );
}

/** Breadth first, so that files which import each other are each visited once, at their least depth. */
export function followImports(start: string, visit: (file: string, isImported: boolean) => readonly Reading[]): void {
  const depths = new Map([[start, 0]]);
  for (const [file, depth] of depths) {
    const imports = visit(file, depth > 0).flatMap((reading) => reading.imports ?? []);
    if (depth === MAX_IMPORT_DEPTH) continue;
    for (const imported of imports) if (!depths.has(imported)) depths.set(imported, depth + 1);
  }
}

/** A rule that `paths` limits to some files. It is loaded whatever the state of its front matter. */
export function readPathsRule(file: HarnessFile): Reading[] {
  const frontMatter = readFrontMatter(file);
  const globs = globsField(frontMatter, 'paths');
  const applies = globs.length > 0 ? forFiles(globs) : 'always';
  return [{ applies, loaded: true, problems: frontMatter.problem && [frontMatter.problem] }];
}
