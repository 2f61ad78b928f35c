// Tests that are declared as functions: which of them a runner collects, and what their marks add.
import type { Language } from '../../../syntax/parse';
import { chainOf, type Code, dottedName, NOTHING, optionOf } from '../code/code';
import type { Scope } from './claims';
import { thrown } from './matchers';
import { tableFrom, tableOf } from './tables';
import type { Assertion, Source, Table } from './test-case';

const TEST_MARK =
  /^(?:\w*Test|TestFactory|TestTemplate|Property|Example|Theory|test|rstest|test_case|quickcheck|proptest|\w+_test)$/;

const markNames = ({ marks = [] }: Code) => marks.map((mark) => chainOf(mark).at(-1)?.name ?? '');

export function isCollected(test: Code, { language, text }: Source): boolean {
  if (language === 'python') return test.name.startsWith('test') && !markNames(test).includes('fixture');
  if (language === 'go') return /^(?:Test|Fuzz)(?![a-z]|Main$)/.test(test.name);
  if (markNames(test).includes('private')) return false;
  return (
    markNames(test).some((name) => TEST_MARK.test(name)) ||
    (language === 'java' &&
      test.name.startsWith('test') &&
      !text.includes('org.junit') &&
      /\bextends \w*Test/.test(text))
  );
}

export function isCollectedSuite(suite: Code, language: Language, depth: number): boolean {
  if (language === 'python')
    return suite.name.startsWith('Test') || suite.parts.length > 1 || /Mixin|Base/.test(suite.name);
  return language !== 'java' || depth === 0 || markNames(suite).some((name) => /^(?:Nested|Group|static)$/.test(name));
}

export function readMarks(
  scope: Scope,
  { marks = [] }: Code,
): { tables: Table[]; assertions: Assertion[]; expectsPanic: boolean } {
  const { bindings } = scope;
  const [tables, assertions] = [[] as Table[], [] as Assertion[]];
  for (const mark of marks) {
    const { name = '', args = [] } = chainOf(mark).at(-1) ?? {};
    const [first = NOTHING, second = NOTHING] = args;
    const value = first.kind === 'pair' ? (optionOf(args, /^(?:value|textBlock|\w+s)$/) ?? NOTHING) : first;
    if (name === 'parametrize') tables.push(tableOf(bindings, optionOf(args, /^argvalues$/) ?? second));
    if (/^(?:ValueSource|CsvSource|expand)$/.test(name)) tables.push(tableOf(bindings, value));
    if (name === 'MethodSource') tables.push(tableOf(bindings, { ...value, kind: 'name' }));
    if (/^(?:case|test_case|example)$/.test(name))
      tables.push(tableFrom(bindings, [{ ...mark, kind: 'list', parts: args }]));
    const expected = name === 'Test' ? optionOf(args, /^expected/) : undefined;
    if (expected || name === 'should_panic') {
      assertions.push({
        ...thrown(scope, expected ? [expected] : args),
        from: mark.from,
        to: mark.to,
        isConditional: false,
      });
    }
  }
  return { tables, assertions, expectsPanic: marks.some((mark) => dottedName(mark) === 'should_panic') };
}
