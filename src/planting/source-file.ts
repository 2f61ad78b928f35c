import path from 'node:path';
import { entryAt } from '../project/file-kind';
import { lineAt, lineEndOf } from '../project/lines';
import { readText } from '../project/text-file';
import { type Language, languageOf } from '../syntax/parse';

const LARGEST_BYTES = 300_000;

export interface SourceFile {
  readonly path: string;
  readonly language: Language;
  /** As it is saved, with its own line ends and byte order mark. */
  readonly text: string;
}

/** One file, with one thing wrong in it. */
export interface Break {
  readonly what: string;
  readonly file: SourceFile;
  readonly line: number;
  readonly broken: string;
  /** The file with an error thrown at the same place, which shows whether anything runs it. */
  readonly tripwire?: string;
}

/** Undefined for what is not code written by hand, or could not be written back byte for byte. */
export function readSource(root: string, name: string): SourceFile | undefined {
  const [language, entry] = [languageOf(name), entryAt(path.join(root, name))];
  if (!language || !entry?.isFile() || entry.size > LARGEST_BYTES) return undefined;
  const text = readText(path.join(root, name)) ?? '';
  const isUnfit = /\uFFFD|\0/.test(text) || /@generated|generated\b.*\bdo not edit/i.test(text.slice(0, 1000));
  return isUnfit || text.trim() === '' ? undefined : { path: name, language, text };
}

/** Go and Java take an import only right after the package line. All else goes at the end. */
export function withCode({ text, language }: Omit<SourceFile, 'path'>, code: string): { broken: string; line: number } {
  const end = lineEndOf(text);
  const lines = code.replaceAll('\n', end) + end;
  if (code.startsWith('import ') && (language === 'go' || language === 'java')) {
    const heading = /^\uFEFF?package .*(?:\r\n|\n|\r)/m.exec(text);
    const at = heading ? heading.index + heading[0].length : Number(text.startsWith('\uFEFF'));
    return { broken: text.slice(0, at) + lines + text.slice(at), line: lineAt(text, at) };
  }
  const above = text === '' ? '' : text + (/[\r\n]$/.test(text) ? '' : end) + end.repeat(language === 'python' ? 2 : 1);
  return { broken: above + lines, line: lineAt(above, above.length) };
}
