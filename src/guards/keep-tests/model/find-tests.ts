// Finds the tests of a file, with what their suites pass down to them.
import { Bindings, UNBOUND } from '../code/bindings';
import { chainOf, type Code, dottedName, NOTHING, optionOf, partOf, visitAll } from '../code/code';
import { constantTruth, type Scope } from './claims';
import { haltsOfBuildTag, haltsOfCall, haltsOfMark, haltsOfStatement } from './halts';
import { isCollected, isCollectedSuite, readMarks } from './declared-tests';
import { lowest, runsIn } from './property-runs';
import { readBody } from './read-body';
import { joinTables, tableOf, wordsOf } from './tables';
import type { Halt, Source, Table, TestCase, TestFile } from './test-case';

const TEST_CALL = /^[xf]?(?:it|test|specify)$/;
const SUITE_CALL = /^[xf]?(?:describe|suite|context)$/;
const MODIFIER =
  /^(?:|only|skip|todo|fixme|fails?|failing|each|for|skipIf|runIf|concurrent|sequential|serial|parallel|prop|describe|it|test|suite)$/;
const HOOK =
  /^(?:(?:test\.)?(?:before|after)(?:Each|All)?|set_?up(?:_?(?:class|method|module|test|suite))?|TestMain)$/i;

interface Suite extends Scope {
  readonly file: Source;
  readonly found: { tests: TestCase[]; focused: { name: string; from: number }[]; settings: Code[] };
  readonly usesBrowser: boolean;
  readonly names: readonly string[];
  readonly halts: readonly Halt[];
  readonly tables: readonly Table[];
  readonly runs?: number;
  /** The set-up that its tests share. */
  readonly hooks: readonly Code[];
}

/** `shared` holds the helpers of other files. */
export function findTests(file: Source, code: Code, shared: Bindings): TestFile {
  const found: Suite['found'] = { tests: [], focused: [], settings: [] };
  const { language, text } = file;
  const halts = language === 'go' ? haltsOfBuildTag(text) : [];
  const usesBrowser = text.includes('@playwright/test');
  const bindings = new Bindings(shared);
  declare(code, bindings);
  readSuite(code, { file, found, language, usesBrowser, bindings, names: [], halts, tables: [], hooks: [] });
  let syntaxErrors = 0;
  visitAll(code, ({ kind, name }) => (syntaxErrors += Number(kind === 'other' && name === '⚠')));
  return { ...file, tests: found.tests, focused: found.focused, runs: runsIn(bindings, found.settings), syntaxErrors };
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
    const isMarked = code.marks?.some((mark) => /^Before/.test(dottedName(mark)) || optionOf(mark.parts, /^autouse$/));
    return code.kind === 'function' && (HOOK.test(code.name) || isMarked) ? [code] : [];
  });
  const scope = { ...outer, bindings };
  const halts = [
    ...outer.halts,
    ...statements.filter((code) => !isTestCall(code)).flatMap((code) => haltsOfStatement(scope, code)),
    ...hooks.flatMap((hook) => readBody(scope, hook, false).halts),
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
  const { kind, name, parts, marks = [] } = code;
  const [first = NOTHING, second = NOTHING] = parts;
  const marked = () => halted(suite, ...marks.flatMap((mark) => haltsOfMark(suite, mark)));
  if (kind === 'block') return readSuite(code, suite);
  if (kind === 'class') {
    const hidden = isCollectedSuite(code, suite.language, suite.names.length)
      ? []
      : [{ reason: 'is in a class that the runner does not collect', from: code.from }];
    const tables = [...suite.tables, ...readMarks(suite, code).tables];
    return readSuite(first, { ...halted(marked(), ...hidden), tables, names: [...suite.names, name] });
  }
  if (kind === 'function' && name) {
    addTest(name, code, code, marked(), !isCollected(code, suite.file));
    if (suite.language !== 'javascript') return;
  }
  if (kind === 'assign' && first.kind === 'function' && name) addTest(name, code, first, suite, true);
  if (kind === 'if') {
    const known = constantTruth(suite, first);
    const when = (isNever: boolean) =>
      halted(suite, { reason: 'is skipped', isConditional: !isNever, from: code.from });
    search(second, known === true ? suite : when(known === false));
    return search(parts[2] ?? NOTHING, when(known === true));
  }
  const over = kind === 'loop' ? first : kind === 'call' && first.name === 'forEach' ? partOf(first, 0) : undefined;
  if (over) return search(second, { ...suite, tables: [...suite.tables, tableOf(suite.bindings, over)] });
  if (suite.language === 'javascript' && isTestCall(code)) return readTestCall(code, suite);
  // A macro that declares a test takes its name first.
  if (suite.language === 'rust' && kind === 'call' && /test/.test(first.name) && second.parts[0]?.kind === 'name') {
    return addTest(
      second.parts[0].name,
      code,
      { ...code, parts: [{ ...second, parts: second.parts.slice(1) }] },
      suite,
      false,
    );
  }
  for (const part of parts) search(part, suite);
}

function isTestCall(code: Code): boolean {
  if (code.kind !== 'call') return false;
  const [head, ...modifiers] = chainOf(code);
  const isNamed =
    head &&
    (TEST_CALL.test(head.name) ||
      SUITE_CALL.test(head.name) ||
      (/^(?:t|tap|Deno)$/.test(head.name) && modifiers[0]?.name === 'test'));
  const hasTitleOrBody =
    code.parts.length > 2
      ? partOf(code, 1).kind === 'string' || partOf(code, -1).kind !== 'string'
      : /^(?:string|function)$/.test(partOf(code, 1).kind);
  return isNamed === true && hasTitleOrBody && modifiers.every(({ name }) => MODIFIER.test(name));
}

function readTestCall(code: Code, outer: Suite): void {
  const { bindings, found } = outer;
  const chain = chainOf(code);
  const args = code.parts.slice(1);
  const title = partOf(code, 1);
  const name = title.kind === 'string' ? title.name : title.kind === 'function' ? title.name : UNBOUND.print(title);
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
    return readSuite(partOf(callback ?? NOTHING, 0), { ...suite, names: [...suite.names, name] });
  }
  const pending = args.length < 2 && !callback ? [{ reason: 'is skipped', from: code.from }] : [];
  addTest(name, code, callback ?? { ...code, parts: [args[1] ?? NOTHING] }, halted(suite, ...pending), false);
}

function addTest(name: string, declaration: Code, test: Code, suite: Suite, isHelper: boolean): void {
  const { bindings, file } = suite;
  const body = readBody(suite, test, suite.usesBrowser);
  const marks = readMarks(suite, test);
  const assertions = [
    ...marks.assertions,
    ...body.assertions.map((each) => (marks.expectsPanic ? { ...each, muted: 'is expected to panic' } : each)),
  ];
  if (isHelper && assertions.length === 0) return;
  const table = joinTables([...suite.tables, ...marks.tables, ...body.tables]);
  suite.found.tests.push({
    ...{ file, name, isHelper, assertions, table },
    suite: suite.names.join(' '),
    from: declaration.from,
    halts: [...suite.halts, ...body.halts],
    runs:
      runsIn(bindings, [...body.helpers]) ??
      lowest(body.repeats.filter((count) => count !== undefined && count >= 0)) ??
      suite.runs,
    body: UNBOUND.print(partOf(test, 0)),
    words: wordsOf(bindings, ...body.helpers),
    setUp: () => wordsOf(bindings, ...suite.hooks),
  });
}
