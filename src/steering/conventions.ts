// The conventions that a regex can judge. All but the comments among them are matched in code only.
import { SCRIPT, TYPESCRIPT } from './languages';

export interface Convention {
  readonly name: string;
  readonly label: string;
  /** How people name it, without backticks. */
  readonly said: string;
  /** Where its name is also a plain word: how a description of a miss must name it. */
  readonly mentioned?: string;
  readonly extensions: readonly string[];
  /** Languages in which its name means something else. Where they prevail, the rule is taken to be theirs. */
  readonly alsoIn?: readonly string[];
  readonly match: string;
  readonly example: string;
  readonly instead: string;
  /** Tests may do this even where the rule does not say so. */
  readonly sparesTests?: boolean;
  readonly isComment?: boolean;
}

const LOGGER = "Remove it, or use the project's logger.";
/** Rust keeps its tests at the end of the file that they test. */
const BEFORE_TESTS = String.raw`(?<!#\[cfg\(test\)\][^]*)`;

type Row = [
  name: string,
  label: string,
  said: string,
  match: string,
  example: string,
  instead: string,
  more?: Partial<Convention>,
];

const inLanguage = (extensions: readonly string[], rows: Row[]): Convention[] =>
  rows.map(([name, label, said, match, example, instead, more]) => ({
    name,
    label,
    said,
    extensions,
    match,
    example,
    instead,
    ...more,
  }));

// prettier-ignore
export const CONVENTIONS: readonly Convention[] = [
  ...inLanguage(TYPESCRIPT, [
    ['as-any', '`as any`', 'as any|cast(?:s|ing)? (?:to|as) any', String.raw`\bas any\b`, 'const a = b as any;', 'Give the value its real type.', { mentioned: '`as any`|as any(?= casts?|$|[.,])|cast\\w* (?:\\w+ ){0,3}(?:to|as) `?any`?(?! (?!(?:to|so|and|because|again|instead|in)\\b)\\w)' }],
    ['any', 'the type `any`', '(?:explicit |type |: ?)?any', String.raw`(?<=[:<,|&=(] *|=> *|\b(?:as|extends|keyof) +)any\b(?! *[(.:])`, 'let a: any;', 'Write the real type, or `unknown` and narrow it.', { mentioned: '`(?:: ?)?any`|["\']any["\']|any ?型|any types?(?! (?:of|check|error))|(?:type|typed as) any\\b|(?<=(?:use[ds]?|using|added|wrote|no) )any(?= again| everywhere| instead| in | for |$|[.,])' }],
    ['enum', '`enum`', 'enums?', String.raw`\benum +\w+ *\{`, 'enum A { B }', 'Use a union of literals.', { alsoIn: ['py', 'java', 'cs', 'rs'], mentioned: '(?<=(?:use[ds]?|using|no) (?:an? )?)(?:typescript |ts )?`?enums?`?' }],
    ['non-null', 'non-null assertions', 'non-null assertions?(?: operator)?', String.raw`(?<=[\w)\]])!(?=[.,;)[\]])`, 'a!.b();', 'Check for the missing value.'],
    ...['ts-ignore', 'ts-nocheck', 'ts-expect-error'].map((directive): Row => (
      [directive, `\`@${directive}\``, `(?:// ?)?@?${directive}`, String.raw`/[/*] *@${directive}\b`, `// @${directive}`, 'Fix the type error.', { isComment: true }]
    )),
    ['double-cast', '`as unknown as`', 'as unknown as(?: \\w+)?', String.raw`\bas unknown as\b`, 'const a = b as unknown as C;', 'Give the value its real type.'],
  ]),
  ...inLanguage(SCRIPT, [
    ['console-log', '`console.log`', 'console[. ]logs?', String.raw`\bconsole\.log\(`, 'console.log(a);', LOGGER],
    ['console', '`console`', 'console(?:\\.\\*)?', String.raw`\bconsole\.\w+\(`, 'console.warn(a);', LOGGER, { mentioned: 'console\\.\\*|console (?:statements|calls)' }],
    ['empty-catch', 'an empty `catch`', 'empty catch(?: blocks?| clauses?|es)?', String.raw`\bcatch *(?:\([^()]*\))? *\{\s*\}`, 'try { a(); } catch {}', 'Handle the error, or say in a comment why it can be ignored.'],
    ['debugger', '`debugger`', 'debugger', String.raw`(?<![\w.])debugger(?= *;|$)`, 'debugger;', 'Remove it.', { mentioned: '`debugger;?`|debugger statements?' }],
    ['var', '`var`', 'var', String.raw`(?<![\w.-]|declare |declare global \{[^}]*)var +[\w{[]`, 'var a = 1;', 'Use `const` or `let`.', { alsoIn: ['cs', 'java', 'kt', 'swift', 'dart'], mentioned: '`var`|(?<=(?:use[ds]?|using|no) )var\\b' }],
    ['default-export', 'default exports', 'default[- ]exports?|export default', String.raw`^export default\b`, 'export default a;', 'Use a named export.'],
    ['require', '`require()`', '(?:commonjs )?require', String.raw`(?<![\w.])require\(`, "const a = require('a');", 'Use `import`.', { mentioned: '`require`|require\\(\\)' }],
    ['eslint-disable', '`eslint-disable`', '(?:// ?)?eslint-disable(?:-next-line)?', '/[/*] *eslint-disable', '// eslint-disable-next-line', 'Fix what the rule reports.', { isComment: true }],
    ['only', '`.only`', '(?:it|test|describe)?\\.only', String.raw`\b(?:it|test|describe)\.only\(`, "it.only('a', b);", 'Remove it, so that every test runs.'],
  ]),
  ...inLanguage(['tsx', 'jsx'], [
    ['inline-style', 'inline styles', 'inline (?:styles?|css|styling)', String.raw`\bstyle=\{\{`, '<a style={{ top: 0 }} />;', 'Use a class.'],
    ['class-component', 'class components', '(?:react )?class(?:-based)? components?', String.raw`\bextends (?:React\.)?(?:Pure)?Component\b`, 'class A extends Component {}', 'Write a function component.'],
  ]),
  ...inLanguage(['css', 'scss', 'less', 'vue', 'svelte'], [
    ['important', '`!important`', '!important', '!important\\b', 'a { top: 0 !important; }', 'Use a more specific selector.'],
  ]),
  ...inLanguage(['py', 'swift', 'dart'], [
    ['print', '`print()`', 'print', String.raw`(?<![\w.]|def |func )print\(`, 'print(a)', LOGGER, { mentioned: '`print`|print\\(\\)|print (?:statements?|calls?)|debug prints?|(?<=use[ds]? )print(?= (?:for|instead|to|again)\\b|$)' }],
  ]),
  ...inLanguage(['py'], [
    ['type-ignore', '`# type: ignore`', '(?:# ?)?type: ?ignore', '# *type: *ignore', 'a = b  # type: ignore', 'Fix the type error.', { isComment: true }],
    ['noqa', '`# noqa`', '(?:# ?)?noqa', '# *noqa', 'a = b  # noqa', 'Fix what the rule reports.', { isComment: true }],
    ['bare-except', 'a bare `except:`', 'bare except:?|except:', String.raw`\bexcept *:`, 'try:\n  a()\nexcept:\n  pass', 'Name the exception.'],
    ['star-import', 'wildcard imports', '(?:wildcard|star) imports?|(?:from \\S+ )?import \\*', String.raw`\bfrom \S+ import \*`, 'from a import *', 'Import each name.', { alsoIn: [...SCRIPT, 'java', 'kt', 'rs'] }],
    ['relative-import', 'relative imports', 'relative imports?', String.raw`\bfrom \.[\w.]* import\b`, 'from .a import b', 'Import by the full name.', { alsoIn: [...SCRIPT, 'dart'] }],
  ]),
  ...inLanguage(['rs'], [
    ['unwrap', '`unwrap()`', '\\.?unwrap', String.raw`\.unwrap\(\)${BEFORE_TESTS}`, 'fn a() { b.unwrap(); }', 'Return the error with `?`, or handle it.', { sparesTests: true }],
    ['expect', '`expect()`', '\\.?expect', String.raw`\.expect\(${BEFORE_TESTS}`, 'fn a() { b.expect("c"); }', 'Return the error with `?`, or handle it.', { sparesTests: true, mentioned: '\\.expect\\(\\)' }],
    ['unsafe', '`unsafe`', 'unsafe', String.raw`\bunsafe +(?:\{|fn\b|impl\b)`, 'fn a() { unsafe { b() } }', 'Use a safe API.', { mentioned: '`unsafe`|unsafe blocks?' }],
    ...['println', 'eprintln', 'dbg', 'panic', 'todo', 'unimplemented'].map((macro): Row => (
      [macro, `\`${macro}!\``, `${macro}!`, String.raw`\b${macro}!\(${BEFORE_TESTS}`, `fn a() { ${macro}!(); }`, macro.includes('print') ? LOGGER : 'Remove it, or return an error.', { sparesTests: true }]
    )),
  ]),
  ...inLanguage(['go'], [
    ['go-panic', '`panic()`', 'panics?', String.raw`(?<![\w.])panic\(`, 'func a() { panic(b) }', 'Return an error.', { alsoIn: ['rs'], sparesTests: true, mentioned: 'panic\\(\\)' }],
  ]),
  ...inLanguage(['java', 'kt'], [
    ['system-out', '`System.out`', 'system\\.out(?:\\.print(?:ln)?)?', String.raw`\bSystem\.out\.print`, 'class A { void b() { System.out.println(c); } }', LOGGER],
    ['star-import', 'wildcard imports', '(?:wildcard|star) imports?', String.raw`^import [\w. ]+\.\*`, 'import a.*;', 'Import each name.', { alsoIn: [...SCRIPT, 'py', 'rs'] }],
  ]),
  ...inLanguage(['kt'], [
    ['not-null', '`!!`', '!!', String.raw`(?<=[\w)\]])!!`, 'val a = b!!', 'Check for the missing value.'],
  ]),
];
