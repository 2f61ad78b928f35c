import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../scripts/bundle-options';
import { cacheFile } from '../src/impact/snapshot';
import { CLI, type Files, Scratch } from '../test/support/scratch';
import { compare, type Contender } from './measure';

const SIZES = [2_000, 20_000];
const FILES_A_FOLDER = 50;
const IMPORTS_A_FILE = 6;
/** The path of madge's `bin/cli.js`, to time it on the smaller project. Read before a job clears the environment. */
const MADGE = process.env.MISSLOG_BENCH_MADGE;

interface Asked {
  readonly read: number;
  readonly dependents: number;
  readonly cpuMs: number;
}

interface Measured {
  readonly first: Asked;
  readonly warm: Asked;
  readonly megabytes: number;
  readonly longestBlockMs: number;
}

export async function graph(): Promise<void> {
  for (const size of SIZES) {
    const scratch = Scratch.repository(projectOf(size));
    const outfile = scratch.path('~/graph-job.cjs');
    await build({ ...BUNDLE_OPTIONS, entryPoints: ['bench/graph-job.ts'], outfile });
    console.log(`\nThe impact of a file on which all of ${size} files depend, in CPU time`);
    const measure = async (name: string, filesToRead: number) => {
      const { stdout } = await scratch.run(process.execPath, [outfile, pathOf(0)]);
      const { first, warm, megabytes, longestBlockMs } = JSON.parse(stdout) as Measured;
      assert.deepEqual([first.read, warm.read], [filesToRead, 1]);
      assert.ok(first.dependents >= size - 1);
      const figures = `${first.cpuMs.toFixed(0)} ms, ${megabytes.toFixed(0)} MB, ${first.read} read`;
      const again = `one more change ${warm.cpuMs.toFixed(0)} ms; longest block ${longestBlockMs.toFixed(0)} ms`;
      console.log(`  ${name.padEnd(20)}${figures}; ${again}`);
    };
    await measure('no cache', size + 1);
    scratch.edit(pathOf(size >> 1), (text) => `${text}\n`);
    await measure('one file changed', 1);
    scratch.write({ 'src/added.ts': "import '@/part0/file0';\n" });
    await measure('one file added', 1);
    if (MADGE && size === SIZES[0]) besideMadge(scratch, MADGE);
  }
}

function besideMadge(scratch: Scratch, madge: string): void {
  const ours = (name: string, prepare: () => void): Contender => ({
    name,
    command: [process.execPath, CLI, 'impact', pathOf(0)],
    expect: /part0\/file1\.ts/,
    prepare,
  });
  const options = ['--extensions', 'ts', '--ts-config', 'tsconfig.json', '--depends', 'part0/file0.ts', 'src'];
  const contenders: Contender[] = [
    { name: 'madge --depends', command: [process.execPath, madge, ...options], expect: /part0\/file1\.ts/ },
    ours('misslog impact, no cache', () => rmSync(cacheFile(scratch.project), { force: true })),
    ours('misslog impact, one file changed', () => scratch.edit(pathOf(1), (text) => `${text}\n`)),
  ];
  compare('The same, beside madge', scratch, contenders, 1);
}

export function pathOf(index: number): string {
  return `src/${moduleOf(index)}.ts`;
}

function moduleOf(index: number): string {
  return `part${Math.floor(index / FILES_A_FOLDER)}/file${index}`;
}

/** Each file has about 60 lines, and imports a package and some earlier files, by relative path and by alias. */
export function projectOf(size: number): Files {
  const body = Array.from(
    { length: 10 },
    (_, at) =>
      `export function total${at}(items: number[]): number {\n  // Refunds are left out.\n  const paid = items.filter((item) => item > ${at});\n  return paid.reduce((sum, item) => sum + item, 0);\n}\n`,
  ).join('');
  const sources = Array.from({ length: size }, (_, index): [string, string] => {
    const earlier = Array.from({ length: index > 0 ? IMPORTS_A_FILE : 0 }, (__, at) =>
      Math.floor((index - 1) / (at + 1)),
    );
    const imports = earlier.map(
      (other, at) => `import * as m${at} from '${at % 2 ? '@' : '..'}/${moduleOf(other)}';\n`,
    );
    return [pathOf(index), `import * as z from 'zod';\n${imports.join('')}\n${body}`];
  });
  return { 'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'] } } }, ...Object.fromEntries(sources) };
}
