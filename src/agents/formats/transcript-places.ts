// Where a session ran, from its first lines, a file beside it, or a URI.
import { fileURLToPath } from 'node:url';
import { parseJson } from '../../project/json';
import { orNothing } from '../../project/or-nothing';
import { isInside, realPath } from '../../project/paths';
import { readText } from '../../project/text-file';
import { type Fields, fieldsOf, textOf } from './payload';

export function metadataIn(file: string): Fields {
  return fieldsOf(orNothing(() => parseJson(readText(file)?.trimStart() ?? '')));
}

/** The real path of the first folder that is in one of the roots. */
export function amongRoots(folders: readonly string[], roots: readonly string[]): string | undefined {
  return folders.map(realPath).find((folder) => roots.some((root) => isInside(root, folder)));
}

/** An editor that runs in a browser or a container names local files by remote URIs. */
export function pathOfUri(uri: unknown): string | undefined {
  if (typeof uri !== 'string') return undefined;
  return orNothing(() => fileURLToPath(uri.replace(/^vscode-remote:\/\/[^/]*/, 'file://')));
}

/** The first text under a key, in JSON lines that may be cut off. */
export function firstText(lines: string, key: string): string | undefined {
  const [, literal] = new RegExp(`"${key}":\\s*("(?:[^"\\\\]|\\\\.)*")`).exec(lines) ?? [];
  return literal && textOf(parseJson(literal));
}
