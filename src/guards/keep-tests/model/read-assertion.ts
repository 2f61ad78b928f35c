// Recognises a call as an assertion, in the fluent style (`expect(a).toBe(b)`) or the static one (`assertEqual(a, b)`).
import { chainOf, type Code, type Link, NOTHING, partOf } from '../code/code';
import { claim, type Scope } from './claims';
import { readMatcher, thrown, wordOf } from './matchers';
import { type Claim, EXACT, NONE, PARTIAL, THROWN } from './test-case';

const OPENS_CHAIN = /^(?:[eE]xpect|expectTypeOf|soft|poll|assertThat\w*|assert_that|that)$/;
const CHAIN_FILLER =
  /^(?:as|describedAs|with(?:Fail)?Message|extracting|using\w+|ignoring\w+|filteredOn|first|last|catch|then|finally)$/;
const CHAI_PROPERTY = /^(?:ok|true|false|null|undefined|exist|empty|NaN|called\w*|rejected|fulfilled)$/;
const LIBRARY = /^(?:assert|require|strict|Assert(?:ions)?|chai|testing|Assert\(\)|Require)$/;
const ASSERT_NAME = /^(?:prop_|debug_)?assert(?:$|[A-Z_])/;
const CONTEXT_MATCHER =
  /^(?:is|not|ok|notOk|true|false|truthy|falsy|(?:strict|not|deep|notDeep)?(?:[eE]qual|[sS]ame)|match|throws\w*|rejects|error|type|has|like|regex)$/;
const SUITE_MATCHER = /^(?:Not?)?(?:Equal\w*|Error\w*|Nil|True|False|Len|Contains|Empty)$/;
const THROWS = /^(?:throw|raises|warns|rejects|rejected|panic)/;
const KNOWN_WORD =
  /^(?:|eq|ne|ok|that|true|false|null|none|same|in|regex|matches|logs|\w*(?:equals?|instance(?:of)?|greater|less|called\w*|awaited\w*|snapshot|allclose))$/;

/** Undefined where the code is no assertion. */
export function readAssertion(scope: Scope, code: Code): Claim[] | undefined {
  const chain = chainOf(code);
  const start = chain.findIndex(({ name, args }, index) => args && OPENS_CHAIN.test(name) && isOpening(chain, index));
  const opening = chain[start];
  if (opening?.args && (opening.args.length < 2 || start < chain.length - 1 || scope.language === 'javascript')) {
    return readFluent(scope, opening, chain.slice(start + 1));
  }
  const should = chain.findIndex(({ name, args }) => name === 'should' && !args);
  if (should > 0) return readFluent(scope, { name: 'expect', args: [beforeShould(code)] }, chain.slice(should + 1));
  return code.kind === 'call' ? readStatic(scope, code, chain) : undefined;
}

function isOpening(chain: readonly Link[], index: number): boolean {
  return (
    index === 0 ||
    (index === 1 && !chain[0]?.args && chain[1]?.name !== 'expect') ||
    /^(?:chai|assertWithMessage)$/.test(chain[0]?.name ?? '')
  );
}

function beforeShould(code: Code): Code {
  return code === NOTHING || (code.kind === 'member' && code.name === 'should')
    ? partOf(code, 0)
    : beforeShould(partOf(code, 0));
}

function readFluent(scope: Scope, opening: Link, links: readonly Link[]): Claim[] {
  const subject = opening.args?.[0] ?? NOTHING;
  if (/Thrown|Exception|Code/.test(opening.name) || links.some(({ name }) => name === 'rejects')) {
    const details = [opening, ...links]
      .flatMap(({ args = [] }) => args)
      .filter((arg) => arg !== subject || opening.name.includes('Type'));
    const holds = !links.some(({ name }) => /^(?:not$|doesNotThrow)/.test(name));
    return [
      thrown(
        scope,
        details.filter(({ kind }) => kind !== 'function'),
        holds,
      ),
    ];
  }
  const claims: Claim[] = [];
  let holds = true;
  for (const link of links) {
    if (/^(?:not|NotTo|ToNot|ShouldNot)$/.test(link.name)) holds = !holds;
    // Gomega passes its matcher as the argument.
    const { name, args } = /^(?:Not)?(?:To|Should)(?:Not)?$/.test(link.name)
      ? (chainOf(link.args?.[0] ?? NOTHING).at(-1) ?? link)
      : link;
    if (args ? CHAIN_FILLER.test(name) : !CHAI_PROPERTY.test(name)) continue;
    const { word, isNegated } = wordOf(name);
    const matching = { scope, word, subject, args: args ?? [], holds: holds !== isNegated };
    const found = THROWS.test(word) ? [thrown(scope, matching.args, matching.holds)] : readMatcher(matching);
    claims.push(...found.map((each) => ({ ...each, matcher: name })));
  }
  return claims.length > 0 ? claims : [claim(scope, 'none', NONE, subject)];
}

function readStatic(scope: Scope, code: Code, chain: readonly Link[]): Claim[] | undefined {
  const { language } = scope;
  const { name, args: given = [] } = chain.at(-1) ?? { name: '' };
  const owner = chain.at(-2)?.name ?? '';
  if (language === 'java' && chain.length > 1 && chain.at(-2)?.args && owner === 'verify') {
    const [mock = NOTHING, times = NOTHING] = chain.at(-2)?.args ?? [];
    const subject = { ...partOf(code, 0), parts: [mock] };
    return readMatcher({
      scope,
      word: 'calledwith',
      subject,
      args: given,
      holds: !chainOf(times)[0]?.name.startsWith('at'),
    });
  }
  const isAssertion =
    ASSERT_NAME.test(name) ||
    (LIBRARY.test(owner) && !chain[0]?.args && !/^(?:New|resolve|use|plan|Short|Verbose|AllocsPerRun)$/.test(name)) ||
    (owner === 'pytest' && /^(?:raises|warns)$/.test(name)) ||
    (language === 'python' && name === 'raises') ||
    (language === 'javascript' && owner === 't' && CONTEXT_MATCHER.test(name)) ||
    (language === 'go' && /^(?:s|suite|a|r|is)$/.test(owner) && given.length > 0 && SUITE_MATCHER.test(name));
  if (!isAssertion || owner === 'fc' || owner === 'console' || name === 'assertAll') return undefined;

  const { word, isNegated } = wordOf(language === 'go' ? name.replace(/(?<!Of)f$/, '') : name);
  const holds = !isNegated;
  const args = operandsOf(scope, word, given);
  if (THROWS.test(word)) {
    // The code that is expected to throw, and a message for the reader, say nothing about the error.
    const details = { python: args.slice(0, word.includes('regex') ? 2 : 1), java: args.slice(0, 1) }[
      language as string
    ];
    const patterns = args.filter((arg) => arg.kind === 'pair' && arg.name === 'match');
    return [thrown(scope, [...(details ?? args.slice(1, 2)), ...patterns], holds)];
  }
  if (/^(?:called|awaited|anycall|hascalls)/.test(word) && language === 'python') {
    return readMatcher({ scope, word, subject: partOf(partOf(code, 0), 0), args, holds });
  }
  if (ASSERT_NAME.test(name) && !KNOWN_WORD.test(word) && word !== 'be') return [helperClaim(scope, code, name)];
  const [first = NOTHING, second = NOTHING, ...rest] = args;
  const isExpectedFirst =
    (language === 'java' || language === 'go') &&
    /equal|same|delta|instance|type|exactly|eq$/.test(word) &&
    !/error|greater|less/.test(word);
  const [subject, ...others] = isExpectedFirst ? [second, first, ...rest] : [first, ...args.slice(1)];
  if (word === 'that' && others.length > 0)
    return readFluent(scope, { name, args: [subject] }, chainOf(partOf(code, -1)));
  // Tap's `t.error(err)` says that there is none, and testify's `Error` that there is one.
  const meant = word === 'error' && language === 'javascript' ? 'noerror' : name === 'not' ? 'be' : word;
  return readMatcher({ scope, word: meant, subject, args: others, holds }).map((found) => ({
    ...found,
    matcher: name,
  }));
}

/** Without Go's leading `t`, or JUnit 4's leading message. */
function operandsOf({ language }: Scope, word: string, args: readonly Code[]): readonly Code[] {
  const [first = NOTHING] = args;
  if (language === 'go')
    return /^(?:t|tb|tt|b|\w+\.T)$/.test(
      chainOf(first)
        .map(({ name }) => name)
        .join('.'),
    )
      ? args.slice(1)
      : args;
  const arity = /equal|same|that/.test(word) ? 2 : 1;
  const hasMessage =
    language === 'java' && first.kind === 'string' && args.length > arity && args.at(-1)?.kind !== 'string';
  return hasMessage ? args.slice(1) : args;
}

/** A helper whose body is elsewhere is trusted to check its arguments. */
export function helperClaim(scope: Scope, call: Code, name: string): Claim {
  return { ...claim(scope, name, EXACT, call), helper: name };
}

/** An assertion in a `catch` block is about the error, whatever it calls it. */
export function aboutError(found: Claim): Claim {
  return { ...found, subject: THROWN, source: THROWN, strength: Math.min(found.strength, PARTIAL) };
}
