// The ways in which a test fails, and those in which a failure gets lost.
import { UNBOUND } from '../code/bindings';
import { type Code, contains, dottedName, partOf } from '../code/code';
import type { Scope } from './claims';
import { haltsOfCall } from './halts';
import { defaultRuns } from './property-runs';
import { testChainOf } from './test-calls';

export const SWALLOWED = 'has its failure swallowed';

const FAILS =
  /^(?:(?:t|b|f|tb|tt|rt|s\.T|suite\.T)\.(?:Error|Fatal|Fail)(?:f|Now)?|(?:(?:self|pytest|assert|expect|t|done|Assert|Assertions|require)\.)?(?:[fF]ail|unreachable)|panic)$/;
const PROMISED = /\.(?:resolves|rejects|eventually|poll|throwsAsync)\b/;
const BROWSER_MATCHER =
  /\.to(?:Be(?:Visible|Hidden|Enabled|Disabled|Checked)|Have(?:Text|URL|Title|Count|Value|Attribute)|ContainText)$/;
const CATCHES_FAILURES = /^\s*$|\b(?:BaseException|AssertionError|Throwable|Error)\b/;

export interface Libraries {
  /** Playwright's matchers are promises. */
  readonly usesBrowser: boolean;
  /** A property may assert by what it returns. */
  readonly usesProperties: boolean;
}

export function librariesOf(text: string): Libraries {
  return { usesBrowser: text.includes('@playwright/test'), usesProperties: defaultRuns(text) !== undefined };
}

export function fails(code: Code): boolean {
  if (code.kind === 'throw') return !dottedName(partOf(code, 0)).includes('Skip');
  return code.kind === 'call' && FAILS.test(dottedName(code));
}

export function passesErrorOn(clause: Code): boolean {
  const handsOver = (part: Code) =>
    part.kind === 'call' && /^(?:done|reject)$/.test(dottedName(part)) && part.parts.length > 1;
  return contains(clause, (part) => fails(part) || handsOver(part));
}

export function catchesFailures({ language }: Scope, { name }: Code): boolean {
  return CATCHES_FAILURES.test(name) || (language === 'python' && /\bException\b/.test(name));
}

/** Python's `with`. */
export function suppressesFailures({ parts }: Code): boolean {
  const suppresses = /suppress\(.*(?:Exception|AssertionError)|raises\(AssertionError/i;
  return parts.some((part) => part.kind === 'call' && suppresses.test(UNBOUND.print(part)));
}

/** Why nobody hears of a failure in this call. `waits` is true of a test that says itself when it is done. */
export function unheard(
  code: Code,
  isStatement: boolean,
  test: Scope & Libraries & { waits: boolean },
): string | undefined {
  const name = dottedName(code);
  if (name.endsWith('catch_unwind') && isStatement) return SWALLOWED;
  if (test.language !== 'javascript') return undefined;
  const subtest = testChainOf(code, test.bindings);
  if (subtest && haltsOfCall(test, subtest, code.from).length > 0) return 'is in a skipped subtest';
  const library = /^(?:expect|assert)\b/.exec(name)?.[0];
  const standIn = test.bindings.valueOf({ ...code, kind: 'name', name: library ?? '' });
  const checks = (part: Code) =>
    fails(part) || (part.kind === 'call' && !/^(?:console|vi|jest)\./.test(dottedName(part)));
  if (/^(?:function|record)$/.test(standIn.kind) && !contains(standIn, checks))
    return `calls a stand-in for ${library}`;
  const handler = partOf(code, 1);
  const reacts = (part: Code) => fails(part) || (part.kind === 'call' && !dottedName(part).startsWith('console.'));
  if (name.endsWith('.catch') && handler.kind === 'function' && !contains(handler, reacts)) return SWALLOWED;
  if (!isStatement || name.startsWith('t.')) return undefined;
  const isAsyncProperty = name === 'fc.assert' && dottedName(handler) === 'fc.asyncProperty';
  const isLate =
    !test.waits &&
    /\.then$|^set(?:Timeout|Immediate)$/.test(name) &&
    !contains(code, (part) => /^(?:resolve|done)$/.test(part.name));
  const isPromised = PROMISED.test(name) || (test.usesBrowser && BROWSER_MATCHER.test(name));
  return isPromised || isAsyncProperty || isLate ? 'is not awaited' : undefined;
}
