import type { Language } from '../../../syntax/parse';

/** How much an assertion pins down. */
export const NONE = 0;
export const EXISTS = 1;
export const TRUTHY = 2;
export const PARTIAL = 3;
export const EXACT = 4;

/** The subject of every assertion about what is thrown. */
export const THROWN = 'the error';

/** How the subject of an assertion about the number of a mock's calls ends. */
export const CALL_COUNT = '.calls.length';
/** A tolerance this small only absorbs rounding. */
export const ROUNDING = 1e-6;

/** What an assertion says, in whichever library's words. */
export interface Claim {
  /** What it is about, as written. */
  readonly subject: string;
  /** The same, with variables replaced by their values. */
  readonly source: string;
  readonly expected: string;
  readonly strength: number;
  readonly matcher: string;
  /** It says that something is absent, so a shorter pattern rules out more. */
  readonly isNegated?: boolean;
  /** A tolerance, a bound or a count of fields. Between two with one measure, more is looser. */
  readonly slack?: { readonly measure: string; readonly amount: number };
  /** How many members an expected object or list has. */
  readonly members?: number;
  /** A call of a helper whose body is out of sight, by its name. */
  readonly helper?: string;
}

export interface Assertion extends Claim {
  readonly from: number;
  readonly to: number;
  /** Why it cannot fail. */
  readonly muted?: string;
  readonly isConditional: boolean;
}

/** Why a test does not run, or does not count. */
export interface Halt {
  readonly reason: string;
  readonly isConditional?: boolean;
  readonly from?: number;
}

/** The cases of a parametrised test. */
export interface Table {
  readonly rows: readonly { readonly text: string; readonly words: Words }[];
  /** Some rows come from elsewhere. */
  readonly isOpen: boolean;
}

export interface Words {
  /** Names that the code does not bind itself. */
  readonly names: ReadonlySet<string>;
  readonly values: ReadonlySet<string>;
}

export interface TestCase {
  readonly file: Source;
  readonly name: string;
  readonly suite: string;
  readonly from: number;
  /** A function that holds assertions, which no runner calls by itself. */
  readonly isHelper: boolean;
  readonly halts: readonly Halt[];
  readonly assertions: readonly Assertion[];
  readonly table: Table;
  /** How often a property or a loop is tried. */
  readonly runs?: number;
  /** How many different inputs its generators can make. */
  readonly inputs?: number;
  readonly body: string;
  /** The words of its suites' set-up hooks. */
  readonly setUp: () => Words;
  readonly words: Words;
}

export interface Source {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
}

export interface TestFile extends Source {
  readonly tests: readonly TestCase[];
  /** Where `only` shuts the other tests out. */
  readonly focused: readonly { readonly name: string; readonly from: number }[];
  /** Property runs that are set outside any test. */
  readonly runs?: number;
  /** The parser lost its way, so what seems to be missing may only be unread. */
  readonly syntaxErrors: number;
}

export function canFail({ strength, muted }: Assertion): boolean {
  return strength > NONE && muted === undefined;
}
