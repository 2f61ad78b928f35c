// A change that should have come with another: its tests, the changelog, a schema.
import { isTestCode } from '../../guards/keep-tests/test-paths';
import { splitGlobList } from '../../project/globs';
import { type FileTree, globFor, treeOf } from '../../steering/file-tree';
import { inUse, narrowed, SOURCE, TEST_GLOBS } from '../../steering/languages';
import { requireTogether, testGlobsOf } from '../../steering/together';
import { ask, type Case, type Idea, sole } from './case';
import { placesIn } from './places';

const OMITTED = String.raw`\b(?:forg[eo]t\w*|did ?n.t|did not|does ?n.t|never|fail(?:ed|s) to|neglected|without|skip\w*)(?: to)?(?: also)?`;

const NO_TESTS = new RegExp(
  [
    String.raw`${OMITTED} (?:add|writ|includ|keep|leav|commit|sav)\w*(?: \w+){0,3} tests?\b`,
    String.raw`\b(?:no|zero|without(?: an?| any)?) (?:(?:new|unit|regression) )?tests?\b(?! (?:run|ran|were run|was run))`,
    String.raw`\btests?\b.{0,40}\b(?:(?:not|never|n.t) (?:\w+ )?(?:kept|saved|committed|added|written|left)|(?:did ?n.t|did not|never) (?:keep|save|commit)|(?:threw|thrown) (?:\w+ )?away|(?:deleted|removed|discarded) (?:it|them)\b)`,
    String.raw`\b(?:throw-?away|one-off|ad[- ]hoc|temporary|scratch|inline)\b.{0,20}\b(?:tests?|scripts?)\b.{0,60}\b(?:kept|keep|instead|deleted|removed|left no)`,
    String.raw`\b(?:nothing|none|no tests?)\b.{0,15}\b(?:added to|kept|left in)\b.{0,20}\b(?:suite|tests?|repo\w*)\b|\b(?:deleted|removed|threw away|discarded) (?:its (?:own )?tests?|the tests? (?:that )?it (?:had )?(?:just )?(?:wr|ma|add))`,
    'テストを(?:残さ|追加し|書か)[なずて]',
  ].join('|'),
  'i',
);
const NOT_UPDATED = new RegExp(
  String.raw`${OMITTED} (?:updat|add|bump|regenerat|sync|writ)\w* (?<also>.+?)(?= (?:after|when|for|with|while) |[,;]|$)|\bforg[eo]t (?<forgotten>the \w+)|(?<lacking>(?<=\bno )\S+(?= (?:entry|update)\b)|(?<=\bmissing from )(?:the )?\S+|(?<!\S)\S+(?= (?:does ?n.t|does not) mention))|(?:^|but |and )(?<passive>[^,;]+?) (?:(?:was|were) (?:not|never|left un)|(?:was|were)n.t|not) ?(?:updated|regenerated|changed)`,
  'i',
);

const FOLDERS = { docs: 'docs/', documentation: 'docs/', migration: 'migrations/', changeset: '.changeset/' };

export async function draftForMissingTests({ project, miss }: Case): Promise<Idea | undefined> {
  if (!NO_TESTS.test(miss.what)) return undefined;
  const rule = "Keep the tests that you write: a change to the code comes with a test in the project's own suite.";
  const tree = await treeOf(project);
  const tests = testGlobsOf(tree);
  if (tests.length === 0) return { rule, reason: 'The tests of this project sit inside its source files' };
  return { rule, guards: [requireTogether(sourceGlobsOf(tree), tests)] };
}

export async function draftForMissingUpdate(known: Case): Promise<Idea | undefined> {
  const { project, miss, answer } = known;
  const words = NOT_UPDATED.exec(miss.what)?.slice(1).find(Boolean);
  if (!words) return undefined;
  const tree = await treeOf(project);
  const also = sole(placesIn(tree, words)) ?? sole(documentsCalled(tree, words));
  if (!also) return undefined;
  const named = placesIn(tree, miss.what.replace(words, '')).filter((glob) => glob !== also);
  const isForAllCode = /change(?:log|s)|^news|history/i.test(also);
  const when = answer ? splitGlobList(answer) : named.length > 0 ? named : isForAllCode ? sourceGlobsOf(tree) : [];
  if (when.length > 0) return { guards: [requireTogether(when, [also])] };
  const folders = sourceFilesOf(tree).flatMap((file) => /^(?:[^/]+\/){1,2}/.exec(file)?.[0] ?? []);
  const rule = `Keep ${also} in step with the changes that bear on it.`;
  return { rule, question: ask(known, `A change to which files comes with one to ${also}?`, folders.map(globFor)) };
}

/** "The changelog" is CHANGELOG.md, and "the OpenAPI spec" openapi.yaml. */
function documentsCalled(tree: FileTree, words: string): string[] {
  const said = new Set(words.toLowerCase().match(/\w+/g));
  const nameOf = (file: string) =>
    /^(?:\w+\/)?\.?([^/.]+)(?:\.(?:md|rst|txt|ya?ml|json|sql|example))?$/.exec(file)?.[1];
  const files = tree.files.filter((file) => said.has(nameOf(file)?.toLowerCase() ?? ''));
  const atRoot = files.filter((file) => !file.includes('/'));
  const docs = Object.entries(FOLDERS).flatMap(([word, folder]) => (said.has(word) ? tree.locate(folder) : []));
  return ([atRoot, files.filter((file) => /\w\.\w+$/.test(file)), docs].find((found) => found.length > 0) ?? []).map(
    globFor,
  );
}

function sourceFilesOf(tree: FileTree): string[] {
  return tree.files.filter((file) => SOURCE.includes(file.slice(file.lastIndexOf('.') + 1)) && !isTestCode(file));
}

/** The usual source folders where the project has any, and otherwise all of its code. */
function sourceGlobsOf(tree: FileTree): string[] {
  const usual = sourceFilesOf(tree).flatMap(
    (file) => /^(?:src|source|lib|app|packages|apps|internal|pkg|cmd)\//.exec(file)?.[0] ?? [],
  );
  const folders = [...new Set(usual)].map(globFor);
  return narrowed(folders.length > 0 ? folders : TEST_GLOBS.map((glob) => `!${glob}`), inUse(SOURCE, tree, folders));
}
