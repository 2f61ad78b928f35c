// The licences of the libraries that the bundles hold, from what esbuild says it put there.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';

export const NOTICES = 'THIRD-PARTY-NOTICES.txt';

/** What a library holds besides its own JavaScript. */
const REMARKS: Record<string, string> = {
  'sql.js': 'sql-wasm.wasm is its build of SQLite, which is in the public domain.',
};

const bundled = new Set<string>();

/** Every bundle that is shipped is built through this. */
export async function build(options: esbuild.BuildOptions & { write: false }) {
  const result = await esbuild.build({ ...options, metafile: true });
  for (const { inputs } of Object.values(result.metafile.outputs))
    for (const [file, { bytesInOutput }] of Object.entries(inputs)) if (bytesInOutput > 0) bundled.add(file);
  return result;
}

export function notices(files: Iterable<string> = bundled): string {
  const builtIn = new Map<string, Set<string>>();
  for (const file of files) {
    const folder = libraryOf(file)?.folder;
    if (folder) builtIn.set(folder, new Set([...(builtIn.get(folder) ?? []), ...builtInto(file)]));
  }
  const sections = [...builtIn].map(([folder, names]) => sectionOf(folder, [...names].sort()));
  const heading = 'Misslog holds code of these libraries, under their own licences.';
  return `${[heading, ...new Set(sections.sort())].join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}

function libraryOf(file: string): { folder: string; name: string } | undefined {
  const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
  return folder && name ? { folder, name } : undefined;
}

/** Some libraries are bundles themselves, and only their source maps say of what. */
function builtInto(file: string): string[] {
  if (!existsSync(`${file}.map`)) return [];
  const { sources = [] } = JSON.parse(readFileSync(`${file}.map`, 'utf8')) as { sources?: string[] };
  return sources.flatMap((source) => libraryOf(source)?.name ?? []);
}

function sectionOf(folder: string, builtIn: readonly string[]): string {
  const manifest = readFileSync(path.join(folder, 'package.json'), 'utf8');
  const { name, version, license } = JSON.parse(manifest) as { name: string; version: string; license?: string };
  const texts = licencesIn(folder);
  const others = builtIn.flatMap((other) => [
    `It is published with ${other} built in.`,
    ...licencesIn(path.join(folder.slice(0, -name.length), other)),
  ]);
  const title = `${name} ${version} (${license ?? 'see below'})`;
  return [title, REMARKS[name] ?? [], texts, others].flat().join('\n\n');
}

/** A library that another has built in is a devDependency of ours only for this. */
function licencesIn(folder: string): string[] {
  const names = (existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
    /^(?:licen[cs]e|copying|notice)/i.test(name),
  );
  if (names.length === 0) throw new Error(`A bundled library has no licence file in ${folder}. Is it installed?`);
  return names.sort().map((name) => readFileSync(path.join(folder, name), 'utf8').replaceAll('\r\n', '\n').trim());
}
