// The marks, options and calls that keep a test from running, or its failure from counting.
import { chainOf, type Code, dottedName, type Link, optionOf, partOf } from '../code/code';
import { constantTruth, type Scope } from './claims';
import type { Halt } from './test-case';

export const SKIPPED = 'is skipped';
const MAY_FAIL = 'is expected to fail';
const SKIP_CALL =
  /^(?:(?:t|b|tb|s\.T|suite\.T)\.Skip(?:f|Now)?|(?:this|t|ctx|context|test|testInfo)\.(?:skip|todo|fixme)|pytest\.(?:skip|xfail)|self\.skipTest|(?:unittest\.)?SkipTest|(?:Assumptions\.)?abort|skip|pending)$/;

function skippedIf(scope: Scope, condition: Code | undefined, skipsWhen: boolean, from: number): Halt[] {
  const value = condition && constantTruth(scope, scope.bindings.valueOf(condition));
  return value === !skipsWhen ? [] : [{ reason: SKIPPED, isConditional: value === undefined, from }];
}

/** Decorators, annotations and attributes. */
export function haltsOfMark(scope: Scope, mark: Code): Halt[] {
  const known = scope.bindings.valueOf(partOf(mark, 0));
  const { name, args = [] } = chainOf(mark.parts.length === 1 && known.kind !== 'function' ? known : mark).at(-1) ?? {
    name: '',
  };
  const { from } = mark;
  if (/^(?:skip|Disabled|Ignore|ignore)$/.test(name)) return [{ reason: SKIPPED, from }];
  if (/^(?:xfail|expectedFailure)$/.test(name)) return [{ reason: MAY_FAIL, from }];
  if (/^skip(?:if|If|Unless)$/.test(name)) return skippedIf(scope, args[0], name !== 'skipUnless', from);
  if (/^(?:Disabled|Enabled)(?:If|On|For|In)/.test(name)) return skippedIf(scope, undefined, true, from);
  if (optionOf(args, /^enabled$/)?.name === 'false') return [{ reason: SKIPPED, from }];
  const condition = args[0]?.name ?? '';
  if (name === 'cfg_attr' && /,ignore\b/.test(condition)) return skippedIf(scope, undefined, true, from);
  if (name !== 'cfg' || condition === 'test') return [];
  const isNever = /any\(\)|not\(test\)|\bfalse\b/i.test(condition);
  return [{ reason: `is compiled only with cfg(${condition})`, isConditional: !isNever, from }];
}

/** The modifiers and options of a JavaScript test or suite. */
export function haltsOfCall(scope: Scope, chain: readonly Link[], from: number): Halt[] {
  const option = optionOf(chain.at(-1)?.args ?? [], /^(?:skip|todo|fails)$/);
  return [
    ...(option ? skippedIf(scope, option, true, from) : []),
    ...chain.flatMap(({ name, args }): Halt[] => {
      if (/^(?:skip|todo|fixme|x(?:it|test|describe|context|specify))$/.test(name)) return [{ reason: SKIPPED, from }];
      if (/^(?:fails?|failing)$/.test(name)) return [{ reason: MAY_FAIL, from }];
      return /^(?:skip|run)If$/.test(name) ? skippedIf(scope, args?.[0], name === 'skipIf', from) : [];
    }),
  ];
}

/** A statement in a test, in a suite or at the top of a file. */
export function haltsOfStatement(scope: Scope, code: Code): Halt[] {
  const { kind, name, from } = code;
  if (kind === 'assign' && name === '__test__') return skippedIf(scope, partOf(code, 0), false, from);
  if (kind === 'assign' && name === 'pytestmark') {
    const value = partOf(code, 0);
    return (value.kind === 'list' ? value.parts : [value]).flatMap((mark) =>
      haltsOfMark(scope, mark.kind === 'call' ? mark : { ...mark, kind: 'call', parts: [mark] }),
    );
  }
  if (kind !== 'call') return [];
  const callee = dottedName(code);
  const first = code.parts[1];
  if (name === 'InnerAttribute') return haltsOfMark(scope, code);
  if (/^(?:Assum\w+\.)?assume(?:True|False)$/.test(callee))
    return skippedIf(scope, first, callee.endsWith('False'), from);
  if (/^(?:assume|fc\.pre|Assume\.that)$/.test(callee) && first?.name === 'false') return [{ reason: SKIPPED, from }];
  if (callee === 'pytest.importorskip') return skippedIf(scope, undefined, true, from);
  if (/^(?:process\.exit|os\.Exit|sys\.exit|System\.exit)$/.test(callee) && (first?.name ?? '0') === '0') {
    return [{ reason: 'is cut short by an exit', from }];
  }
  if (!SKIP_CALL.test(callee) || (callee === 'skip' && scope.language === 'rust')) return [];
  const hasCondition = scope.language === 'javascript' && first && first.kind !== 'string';
  return hasCondition ? skippedIf(scope, first, true, from) : [{ reason: SKIPPED, from }];
}

/** A Go build constraint leaves the file out of a plain `go test`, unless it only names platforms and versions. */
export function haltsOfBuildTag(text: string): Halt[] {
  const found = /^\/\/(?:go:build| \+build) (.+)/m.exec(text.slice(0, Math.max(text.search(/^package /m), 0)));
  const tags: string[] = found?.[1]?.match(/!?[\w.]+/g) ?? [];
  const isOptIn = (tag: string) =>
    !/^(?:!|go1|(?:linux|darwin|unix|amd64|arm64|cgo)$)/.test(tag) || /^!(?:linux|unix)$/.test(tag);
  if (!found || !tags.some(isOptIn)) return [];
  return [{ reason: 'is behind a build tag', isConditional: !tags.includes('ignore'), from: found.index }];
}
