import { languageOf } from '../../../syntax/parse';
import { Bindings } from '../code/bindings';
import { readCode } from '../code/read-code';
import { declare, findTests } from '../model/find-tests';
import type { TestFile } from '../model/test-case';

/** Reads files together, so that a helper or a table in one is known in the others. */
export async function readTestFiles(files: readonly { path: string; text: string }[]): Promise<TestFile[]> {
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
