// Finds the tests of a file, with what their suites pass down to them.
import { isTestCode } from '../test-paths';
import { Bindings, UNBOUND } from '../code/bindings';
import {
  type Code,
  contains,
  dottedName,
  isSyntaxError,
  type Link,
  NOTHING,
  optionOf,
  partOf,
  visitAll,
} from '../code/code';
import { constantTruth, type Scope } from './claims';
import { haltsOfBuildTag, haltsOfCall, haltsOfMark, haltsOfStatement, SKIPPED } from './halts';
import { isCollected, isCollectedSuite, readMarks } from './declared-tests';
import { inputsIn, lowest, runsIn } from './property-runs';
import { type Libraries, librariesOf } from './failures';
import { readBody } from './read-body';
import { joinTables, tableOf, wordsOf } from './tables';
import { SUITE_CALL, testChainOf } from './test-calls';
import type { Halt, Source, Table, TestCase, TestFile } from './test-case';

const HOOK =
  /^(?:(?:test\.)?(?:before|after)(?:Each|All)?|set_?up(?:_?(?:class|method|module|test|suite))?|TestMain)$/i;

interface Suite extends Scope {
  readonly file: Source;
  readonly found: { tests: TestCase[]; focused: { name: string; from: number }[]; settings: Code[] };
  readonly libraries: Libraries;
  readonly names: readonly string[];
  readonly halts: readonly Halt[];
  readonly tables: readonly Table[];
  readonly runs?: number;
  /** The set-up that its tests share. */
  readonly hooks: readonly Code[];
}

/** `shared` holds the helpers of other files. */
export function findTests(file: Source, whole: Code, shared: Bindings): TestFile {
  const found: Suite['found'] = { tests: [], focused: [], settings: [] };
  const { language, text } = file;
  const halts = language === 'go' ? haltsOfBuildTag(text) : [];
  const libraries = librariesOf(text);
  const code = language === 'rust' && !isTestCode(file.path) ? withoutSource(whole) : whole;
  const bindings = new Bindings(shared);
  declare(code, bindings);
  readSuite(code, { file, found, language, libraries, bindings, names: [], halts, tables: [], hooks: [] });
  let syntaxErrors = 0;
  visitAll(code, (part) => (syntaxErrors += Number(isSyntaxError(part))));
  return { ...file, tests: found.tests, focused: found.focused, runs: runsIn(bindings, found.settings), syntaxErrors };
}

/** The functions beside a Rust test module are under test. Their own assertions are not the tests'. */
function withoutSource(code: Code): Code {
  const isSource = ({ kind, marks = [] }: Code) =>
    kind === 'other' || (kind === 'function' && !marks.some((mark) => /test|quickcheck/.test(UNBOUND.print(mark))));
  return { ...code, parts: code.parts.filter((part) => !isSource(part)) };
}

/** Binds the functions and constants of a block, which may be used above their declaration. */
export function declare(block: Code, bindings: Bindings): void {
  for (const code of block.parts) {
    if (code.kind === 'function' && code.name) bindings.bind(code.name, code);
    if (code.kind === 'assign' && code.name) bindings.bind(code.name, partOf(code, 0));
    if (code.kind === 'other') declare(code, bindings);
  }
}

function readSuite(block: Code, outer: Suite): void {
  const bindings = new Bindings(outer.bindings);
  declare(block, bindings);
  const statements = block.kind === 'block' ? block.parts : [block];
  const hooks = statements.flatMap((code) => {
    if (code.kind === 'call')
      return HOOK.test(dottedName(code)) ? code.parts.filter(({ kind }) => kind === 'function') : [];
    const isMarked = code.marks?.some(
      (mark) => dottedName(mark).startsWith('Before') || optionOf(mark.parts, /^autouse$/),
    );
    return code.kind === 'function' && (HOOK.test(code.name) || isMarked) ? [code] : [];
  });
  const scope = { ...outer, bindings };
  const halts = [
    ...outer.halts,
    ...statements.filter((code) => !testChainOf(code, bindings)).flatMap((code) => haltsOfStatement(scope, code)),
    ...hooks.flatMap((hook) => readBody(scope, hook, outer.libraries).halts),
  ];
  const settings = statements.filter(
    (code) => code.kind === 'call' && /configureGlobal|_profile$|proptest_config/.test(dottedName(code)),
  );
  outer.found.settings.push(...settings);
  let suite: Suite = {
    ...scope,
    halts,
    hooks: [...outer.hooks, ...hooks],
    runs: runsIn(bindings, settings) ?? outer.runs,
  };
  // In Python, a later definition replaces an earlier one of the same name.
  const last = new Map(statements.map((code) => [code.name, code]));
  for (const code of statements) {
    const isShadowed =
      outer.language === 'python' && /^(?:function|class)$/.test(code.kind) && last.get(code.name) !== code;
    search(code, isShadowed ? halted(suite, { reason: 'is replaced by a later one of the same name' }) : suite);
    if (code.kind === 'exit') suite = halted(suite, { reason: 'comes after a return', from: code.from });
  }
}

const halted = (suite: Suite, ...halts: Halt[]): Suite => ({ ...suite, halts: [...suite.halts, ...halts] });

function search(code: Code, suite: Suite): void {
  const { kind, name, parts } = code;
  const [first = NOTHING, second = NOTHING] = parts;
  const over = kind === 'loop' ? first : kind === 'call' && first.name === 'forEach' ? partOf(first, 0) : undefined;
  const chain = suite.language === 'javascript' ? testChainOf(code, suite.bindings) : undefined;
  // A Rust macro that declares a test takes its name first.
  const macroName =
    suite.language === 'rust' && kind === 'call' && first.name.includes('test') ? partOf(second, 0) : NOTHING;
  if (kind === 'block') readSuite(code, suite);
  else if (kind === 'class') readClass(code, suite);
  else if (kind === 'if') readBranches(code, suite);
  else if (over) search(second, { ...suite, tables: [...suite.tables, tableOf(suite.bindings, over)] });
  else if (chain) readTestCall(code, chain, suite);
  else if (macroName.kind === 'name')
    addTest(
      `${first.name}!(${macroName.name})`,
      code,
      { ...code, parts: [{ ...second, parts: second.parts.slice(1) }] },
      suite,
      false,
    );
  else {
    if (kind === 'function' && name) addTest(name, code, code, marked(suite, code), !isCollected(code, suite.file));
    if (kind === 'assign' && name && first.kind === 'function') addTest(name, code, first, suite, true);
    if (kind === 'function' && suite.language !== 'javascript') return;
    const inner = isNeverCalled(code, suite.file)
      ? halted(suite, { reason: 'is in a function that is never called', from: code.from })
      : suite;
    for (const part of parts) search(part, inner);
  }
}

function isNeverCalled(code: Code, { text }: Source): boolean {
  const { kind, name, from } = code;
  const isFunction = kind === 'function' || (kind === 'assign' && partOf(code, 0).kind === 'function');
  if (!isFunction || !name || /(?:export|default|[=(,])\s*$/.test(text.slice(Math.max(from - 20, 0), from)))
    return false;
  return (
    contains(code, (part) => part.kind === 'name' && /^(?:it|test)$/.test(part.name)) &&
    text.indexOf(name) === text.lastIndexOf(name)
  );
}

const marked = (suite: Suite, { marks = [] }: Code) =>
  halted(suite, ...marks.flatMap((mark) => haltsOfMark(suite, mark)));

function readClass(code: Code, suite: Suite): void {
  const isSeen = isCollectedSuite(code, suite.language, suite.names.length);
  const hidden = isSeen ? [] : [{ reason: 'is in a class that the runner does not collect', from: code.from }];
  const tables = [...suite.tables, ...readMarks(suite, code).tables];
  readSuite(partOf(code, 0), { ...halted(marked(suite, code), ...hidden), tables, names: [...suite.names, code.name] });
}

function readBranches(code: Code, suite: Suite): void {
  const known = constantTruth(suite, partOf(code, 0));
  const skipped = (isNever: boolean) => halted(suite, { reason: SKIPPED, isConditional: !isNever, from: code.from });
  search(partOf(code, 1), known === true ? suite : skipped(known === false));
  search(partOf(code, 2), skipped(known === true));
}

function readTestCall(code: Code, chain: readonly Link[], outer: Suite): void {
  const { bindings, found } = outer;
  const args = code.parts.slice(1);
  const title = partOf(code, 1);
  const name = title.kind === 'string' || title.kind === 'function' ? title.name : UNBOUND.print(title);
  const callback = args.map((arg) => bindings.valueOf(arg)).findLast(({ kind }) => kind === 'function');
  const isFocused =
    chain.some((link) => /^(?:only|fit|fdescribe)$/.test(link.name)) || optionOf(args, /^only$/)?.name === 'true';
  if (isFocused) found.focused.push({ name, from: code.from });
  const tables = chain.flatMap((link) =>
    /^(?:each|for)$/.test(link.name) && link.args?.[0] ? [tableOf(bindings, link.args[0])] : [],
  );
  const runs =
    runsIn(
      bindings,
      chain.slice(0, -1).flatMap((link) => link.args ?? []),
    ) ?? outer.runs;
  const suite = {
    ...halted(outer, ...haltsOfCall(outer, chain, code.from)),
    tables: [...outer.tables, ...tables],
    runs,
  };
  if (chain.some((link) => SUITE_CALL.test(link.name))) {
    readSuite(partOf(callback ?? NOTHING, 0), { ...suite, names: [...suite.names, name] });
    return;
  }
  const pending = args.length < 2 && !callback ? [{ reason: SKIPPED, from: code.from }] : [];
  addTest(name, code, callback ?? { ...code, parts: [args[1] ?? NOTHING] }, halted(suite, ...pending), false);
}

function addTest(name: string, declaration: Code, test: Code, suite: Suite, isHelper: boolean): void {
  const { bindings, file } = suite;
  const body = readBody(suite, test, suite.libraries);
  const marks = readMarks(suite, test);
  const assertions = [
    ...marks.assertions,
    ...body.assertions.map((each) => (marks.expectsPanic ? { ...each, muted: 'is expected to panic' } : each)),
  ];

  const table = joinTables([...suite.tables, ...marks.tables, ...body.tables]);
  suite.found.tests.push({
    file,
    name,
    isHelper,
    assertions,
    table,
    suite: suite.names.join(' '),
    from: declaration.from,
    halts: [...suite.halts, ...body.halts],
    runs:
      runsIn(bindings, [...body.helpers]) ??
      lowest(body.repeats.filter((count) => count !== undefined && count >= 0)) ??
      suite.runs,
    inputs: suite.libraries.usesProperties ? inputsIn(bindings, test) : undefined,
    body: UNBOUND.print(partOf(test, 0)),
    words: wordsOf(bindings, ...body.helpers),
    setUp: () => wordsOf(bindings, ...suite.hooks),
  });
}
