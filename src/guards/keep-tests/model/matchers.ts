// The matchers of every assertion library, by the word that is left once `to`, `assert`, `is` and the like are gone.
import { type Code, isConstant, NOTHING, optionOf } from '../code/code';
import { claim, closeness, comparison, type Scope, truth } from './claims';
import { type Claim, EXACT, EXISTS, PARTIAL, THROWN, TRUTHY } from './test-case';

export interface Matching {
  readonly scope: Scope;
  readonly word: string;
  readonly subject: Code;
  readonly args: readonly Code[];
  readonly holds: boolean;
}

const BROAD_ERROR = /^(?:Error|(?:Base|Runtime)?Exception|Throwable)(?:\.class)?$|^(?:Exception|Throwable)\b|^""$/;
const NULL: Code = { ...NOTHING, kind: 'literal', name: 'null' };

type Reading = (matching: Matching) => Claim[];

const compares =
  (operator: string, opposite: string): Reading =>
  ({ scope, subject, args, holds }) =>
    comparison(scope, holds ? operator : opposite, subject, args[0] ?? NOTHING);
const rated =
  (strength: number, negated = strength): Reading =>
  ({ scope, word, subject, args, holds }) => [
    { ...claim(scope, word, holds ? strength : negated, subject, args[0]), isNegated: !holds },
  ];

const equal: Reading = (matching) => {
  const { scope, args } = matching;
  const hasDelta = scope.language === 'java' && scope.bindings.numberOf(args[1]) !== undefined;
  return hasDelta ? close({ ...matching, word: 'delta' }) : compares('==', '!=')(matching);
};

const close: Reading = ({ scope, word, subject, args }) => {
  const [expected, margin] = args;
  const delta = optionOf(args, /^(?:delta|[ar]tol|epsilon)$/);
  const given = delta ?? optionOf(args, /^places$/) ?? (margin?.kind === 'call' ? margin.parts[1] : margin);
  const amount = scope.bindings.numberOf(given);
  // Jest and unittest count digits, where the others give a distance.
  const digits = delta ? undefined : { tobecloseto: 2, almostequal: 7 }[word];
  const tolerance =
    digits === undefined ? amount : given && amount === undefined ? undefined : 10 ** -(amount ?? digits) / 2;
  return [closeness(claim(scope, '==', EXACT, subject, expected), tolerance)];
};

const size: Reading = (matching) => {
  const { subject } = matching;
  return compares(
    '==',
    '!=',
  )({ ...matching, subject: { ...subject, kind: 'member', name: 'length', parts: [subject] } });
};

const property: Reading = (matching) => {
  const [key = NOTHING, ...value] = matching.args;
  const subject: Code = { ...key, kind: 'member', parts: [matching.subject] };
  return (value.length > 0 ? equal : rated(EXISTS, EXACT))({ ...matching, subject, args: value });
};

const subset: Reading = (matching) =>
  rated(PARTIAL)(matching).map((found) => ({
    ...found,
    slack: found.members === undefined ? undefined : { measure: 'members', amount: -found.members },
  }));

const called: Reading = (matching) => {
  const expected: Code = { ...NOTHING, kind: 'list', parts: matching.args };
  return compares(
    '==',
    '!=',
  )({ ...matching, args: [expected] }).map((found) => ({
    ...found,
    strength: matching.holds ? found.strength : PARTIAL,
    members: undefined,
  }));
};

const callCount: Reading = ({ scope, word, subject, args, holds }) => {
  const count = ['mock', 'calls', 'length'].reduce(
    (owner, name): Code => ({ ...owner, kind: 'member', name, parts: [owner] }),
    subject,
  );
  const [once, never] = [
    { ...NULL, name: '1' },
    { ...NULL, name: '0' },
  ];
  if (/^(?:called|awaited)$/.test(word)) return comparison(scope, holds ? '>' : '==', count, never);
  return comparison(scope, holds ? '==' : '!=', count, args[0] ?? once);
};

export function thrown(scope: Scope, details: readonly Code[], holds = true): Claim {
  const texts = details.filter(({ kind }) => kind !== 'function').map((detail) => scope.bindings.print(detail));
  const telling = texts.filter((text) => !BROAD_ERROR.test(text));
  const strength = holds ? Math.min(TRUTHY + telling.length + Number(texts.length < details.length), EXACT) : EXISTS;
  const slack = { measure: 'types', amount: details[0]?.kind === 'list' ? details[0].parts.length : 1 };
  return { matcher: 'throws', subject: THROWN, source: THROWN, expected: telling.join(), strength, slack };
}

const READINGS: [RegExp, Reading][] = [
  [
    /^(?:be|is|eql?|same|equalto|sameas|sameinstanceas|equalvalues|jsoneq|exactly|containsexactly|(?:deep)?(?:strict)?(?:equals?|same)|(?:array|iterable|list|dict|set|tuple|sequence|multiline)equals?)$/,
    equal,
  ],
  [/^ne$/, compares('!=', '==')],
  [/^(?:|ok|that|truthy)$/, ({ scope, subject, holds }) => truth(scope, subject, holds)],
  [/^falsy$/, ({ scope, subject, holds }) => truth(scope, subject, !holds)],
  [/^(?:true|false)$/, ({ scope, word, subject, holds }) => truth(scope, subject, holds === (word === 'true'))],
  [/^(?:null|nil|none|undefined|noerror|iferror)$/, (matching) => equal({ ...matching, args: [NULL] })],
  [/^(?:defined|exists?|error|present)$/, (matching) => equal({ ...matching, args: [NULL], holds: !matching.holds })],
  [/^(?:greater(?:than)?|above|gt)$/, compares('>', '<=')],
  [/^(?:greater(?:than)?(?:or)?equal(?:to)?|(?:at)?least|gte)$/, compares('>=', '<')],
  [/^(?:less(?:than)?|below|lt)$/, compares('<', '>=')],
  [/^(?:less(?:than)?(?:or)?equal(?:to)?|(?:at)?most|lte)$/, compares('<=', '>')],
  [/closeto$|^(?:almostequal|approximately|indelta|inepsilon|allclose|relativeeq)$/, close],
  [/^(?:length(?:of)?|len|size)$/, size],
  [/^property$/, property],
  [/^(?:matchobject|subset|containsall|members|keys)$/, subset],
  [/^(?:empty|zero|nan)$/, rated(EXACT, TRUTHY)],
  [
    /instance(?:of)?$|^(?:type(?:of)?|an?|array|string|number|object|function|boolean|positive|negative|blank)$/,
    rated(TRUTHY),
  ],
  [/^(?:called|awaited)(?:times|once)?$/, callCount],
  [/(?:called|awaited).*with(?:exactly)?$/, called],
  [
    /snapshot$|^(?:text|textcontent|hastostring|erroris|value|url|title|count|countequal|elementsmatch|equalerror|containsexactlyinanyorder)$/,
    rated(EXACT, EXISTS),
  ],
];

export function readMatcher(matching: Matching): Claim[] {
  const { scope, word, subject, args } = matching;
  if (word === 'in' && !isConstant(args[0] ?? NOTHING))
    return [claim(scope, 'contains', PARTIAL, args[0] ?? NOTHING, subject)];
  if (/^(?:contains?|includes?)$/.test(word) && subject.kind === 'list')
    return [claim(scope, 'oneOf', PARTIAL, args[0] ?? NOTHING, subject)];
  return (READINGS.find(([words]) => words.test(word))?.[1] ?? rated(PARTIAL))(matching);
}

/** `assertIsNotNone` is `none`, negated. */
export function wordOf(name: string): { word: string; isNegated: boolean } {
  // In these, the small words matter.
  if (/^(?:toBeCloseTo|ErrorIs|hasToString)$/.test(name)) return { word: name.toLowerCase(), isNegated: false };
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split('_');
  const kept = words.filter((word) => !/^(?:prop|debug|assert|to|be|have|has|been|is|does|not)$/.test(word));
  const isIdentity = kept.length === 0 && words.some((word) => word === 'be' || word === 'is');
  return { word: isIdentity ? 'be' : kept.join(''), isNegated: words.includes('not') };
}
