import { posix } from 'node:path';
import type { Finding } from '../../project/finding';
import { lineAt } from '../../project/lines';
import type { FailedTest, Located, Place } from './located';
import type { ProjectFiles } from './project-files';

export type Failure = Omit<Finding, 'source' | 'fix'>;

const MAX_FRAMES = 100;
const TEST_FILES = [
  /[._](?:test|spec)\.\w+$|(?:^|\/)test_[^/]*$|Tests?\.\w+$/,
  /(?:^|\/)(?:tests?|specs?|__tests__)\//,
];

/** Puts a failure in a file of the project. One that is in none keeps its message, and has no place. */
export async function placeFailure(located: Located, files: ProjectFiles): Promise<Failure> {
  const { line, column, ...rest } = await (located.test
    ? placeTest(located, located.test, files)
    : placeOther(located, files));
  // Tools count from 0 or give -1 for none, and a number that JSON cannot hold would void the stored result.
  const counted = (number?: number | null) => (Number.isSafeInteger(number) ? Math.max(Number(number), 1) : null);
  return { ...rest, line: counted(line), ...(column !== undefined && { column: counted(column) ?? 1 }) };
}

async function placeOther(located: Located, files: ProjectFiles): Promise<Failure> {
  const { file, line = null, column, code, fixableBy, message } = located;
  const path = (file && (await files.likeliest(file))) ?? null;
  const details = { ...(code && { code }), ...(fixableBy && path && { fixableBy }) };
  if (path) return { path, line, ...(column && { column }), ...details, message };
  return { path: null, line: null, ...details, message: file ? `${file}: ${message}` : message };
}

/** The innermost frame in the test's own file, or else the line that declares the test. */
async function placeTest(located: Located, test: FailedTest, files: ProjectFiles): Promise<Failure> {
  const folder = test.goPackage && (await files.goFolder(test.goPackage));
  const candidatesOf = async (name: string) => {
    const inPackage = folder && !name.includes('/') ? posix.join(folder, name) : undefined;
    return inPackage && files.tree.has(inPackage) ? [inPackage] : files.candidates(name);
  };
  const frames: (Place & { paths: string[] })[] = [];
  for (const frame of test.frames.slice(0, MAX_FRAMES))
    frames.push({ ...frame, paths: await candidatesOf(frame.file) });
  const inFrames = frames.flatMap(({ paths }) => paths.slice(0, 1));
  const names = [located.file ?? '', ...(test.otherFiles ?? [])].filter(Boolean);
  const inPackage = folder && test.name ? await files.tree.filesIn(folder) : [];
  const packageTests = inPackage?.filter((file) => file.endsWith('_test.go')) ?? [];
  const named = [...(await Promise.all(names.map(candidatesOf))).flat(), ...packageTests];

  const declaredAt = (path: string) => declarationLine(files.tree.read(path) ?? '', test.declaration);
  const path =
    [...named, ...inFrames.toReversed()].find((each) => (named.includes(each) || isTest(each)) && declaredAt(each)) ??
    named[0] ??
    TEST_FILES.map((pattern) => inFrames.find((each) => pattern.test(each))).find(Boolean) ??
    inFrames.at(-1) ??
    (await fileOfProperty(test, files));

  const origin = frames.find(({ paths }) => paths.length > 0)?.paths;
  const thrown = origin?.[0] && path && !origin.includes(path) ? ` (in ${origin[0]})` : '';
  const message = `${test.name || 'The tests did not load'}: ${located.message.trim() || 'failed'}${thrown}`;
  if (!path) return { path: null, line: null, message };
  const own = frames.filter((frame) => frame.line && frame.paths.includes(path));
  // Go prints what a test logs just like what it fails with.
  const isLogging = ({ line = 0 }: Place) => /\.Logf?\(/.test(files.linesOf(path)[line - 1] ?? '');
  const { line, column } = own.find((frame) => !isLogging(frame)) ?? own[0] ?? located;
  const counterexample = test.inputs?.length ? { counterexample: { test: test.name, inputs: [...test.inputs] } } : {};
  return { path, line: line ?? declaredAt(path) ?? 1, ...(column && { column }), ...counterexample, message };
}

/** An asynchronous property leaves no frame in its file, which Mocha does not name either. */
async function fileOfProperty({ inputs, declaration }: FailedTest, files: ProjectFiles): Promise<string | undefined> {
  if (!inputs?.length || !declaration) return undefined;
  const isLikely = (path: string) => isTest(path) && /\basyncProperty\b/.test(files.tree.read(path) ?? '');
  const [file, another] = (await files.holding(declaration)).filter(isLikely);
  return another ? undefined : file;
}

function isTest(path: string): boolean {
  return TEST_FILES.some((pattern) => pattern.test(path));
}

/** A title is looked for as a whole string first, since it may be part of a longer one. */
function declarationLine(text: string, declaration: string | undefined): number | undefined {
  if (!declaration) return undefined;
  const offsets = ["'", '"', '`', ''].map((quote) => text.indexOf(quote + declaration + quote));
  const offset = offsets.find((each) => each >= 0);
  return offset === undefined ? undefined : lineAt(text, offset);
}
