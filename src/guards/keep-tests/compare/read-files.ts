import { RecentlyRead } from '../../../project/recently-read';
import { languageOf } from '../../../syntax/parse';
import { Bindings } from '../code/bindings';
import { readCode } from '../code/read-code';
import { declare, findTests } from '../model/find-tests';
import type { TestFile } from '../model/test-case';

type Files = readonly { path: string; text: string }[];

/** In a replay, one edit's result is the next one's start. */
const recent = new RecentlyRead<Promise<readonly TestFile[]>>(100_000);

export function readTestFiles(files: Files): Promise<readonly TestFile[]> {
  const [only] = files;
  return only && files.length === 1 ? recent.get(only.path, only.text, () => readTogether(files)) : readTogether(files);
}

/** A helper or a table in one file is known in the others. */
async function readTogether(files: Files): Promise<TestFile[]> {
  const shared = new Map<string, Bindings>();
  const parsed = [];
  for (const { path, text } of files) {
    const language = languageOf(path);
    if (!language) continue;
    const code = await readCode(path, text);
    const bindings = shared.get(language) ?? new Bindings();
    shared.set(language, bindings);
    // Rust's test files are also its sources, whose functions are under test and no helpers.
    if (language !== 'rust') declare(code, bindings);
    parsed.push({ source: { path, text, language }, code, bindings });
  }
  return parsed.map(({ source, code, bindings }) => findTests(source, code, bindings));
}
