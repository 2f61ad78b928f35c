// Vue, Svelte and Astro files hold scripts among their markup, and are read as the TypeScript in them.
import { hasImportReader } from '../graph/read-imports';

const COMPONENT = /\.(?:vue|svelte|astro)$/;
const PARTS = /<!--[^]*?(?:-->|$)|<script\b((?:"[^"]*"|'[^']*'|[^"'<>])*)>([^]*?)(?=<\/script|$)/g;
const ASTRO_HEAD = /^\s*---\n[^]*?\n---/;

export function isReadable(file: string): boolean {
  return hasImportReader(scriptName(file));
}

/** The name by which readers and resolvers know its language. */
export function scriptName(file: string): string {
  return COMPONENT.test(file) ? `${file}.ts` : file;
}

/** The code of a file, with each line where it was. */
export function scriptOf(file: string, text: string): string {
  if (!COMPONENT.test(file)) return text;
  const lineEnds = (markup: string) => markup.replace(/[^\n]/g, '');
  const head = file.endsWith('.astro') ? (ASTRO_HEAD.exec(text)?.[0] ?? '') : '';
  const markup = text.slice(head.length);
  let [code, end] = [head.replace(/^---$/gm, ';'), 0];
  for (const { 0: part, 1: attributes, 2: body = '', index } of markup.matchAll(PARTS)) {
    if (attributes === undefined) continue;
    const source = /(?:^|\s)src=("\.[^"\n]*"|'\.[^'\n]*')/.exec(attributes)?.[1];
    code += `${lineEnds(markup.slice(end, index))};${source ? `import ${source};` : ''}${lineEnds(attributes)}${body}`;
    end = index + part.length;
  }
  return code;
}
