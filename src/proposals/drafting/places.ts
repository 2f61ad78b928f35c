import { type FileTree, globFor } from '../../steering/file-tree';

/** The globs for the files and folders of the project that some words name beyond doubt. */
export function placesIn(tree: FileTree, words: string): string[] {
  const names = words
    .replace(/\b([\w-]+) (?:folder|directory|layer|module|package)\b(?![.-]\w)/gi, '$1/')
    .split(/[\s`"'“”‘’,;:()]+|\P{ASCII}+/u)
    .map((word) => word.replace(/[.!?]+$|(?<=\/)\*+$/, ''))
    .filter((word) => /\w[/.]|^\.\w/.test(word));
  const located = names.map((name) => tree.locate(name)).flatMap((entries) => (entries.length === 1 ? entries : []));
  return [...new Set(located)].map(globFor);
}
