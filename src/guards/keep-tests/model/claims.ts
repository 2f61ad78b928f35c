// What a comparison or a condition says, and how strongly.
import type { Language } from '../../../syntax/parse';
import { type Bindings, UNBOUND } from '../code/bindings';
import { chainOf, type Code, dottedName, isConstant, NOTHING, optionOf, partOf, visitAll } from '../code/code';
import { type Claim, EXACT, EXISTS, NONE, PARTIAL, ROUNDING, TRUTHY } from './test-case';

export interface Scope {
  readonly bindings: Bindings;
  readonly language: Language;
}

const OPPOSITES: Record<string, string> = { '==': '!=', '!=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const MIRRORS: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const WILDCARD = /^(?:expect\.(?:any|anything|\w+Containing|stringMatching)|(?:\w+\.)*(?:ANY|Anything))$/;

export function claim(scope: Scope, matcher: string, strength: number, subject: Code, expected = NOTHING): Claim {
  const [source, wanted] = [scope.bindings.print(subject), scope.bindings.print(expected)];
  const written = UNBOUND.print(subject);
  const isCircular = written === UNBOUND.print(expected) || (source === wanted && source.includes('('));
  const isIdle = isCircular || (isConstant(subject) && (expected === NOTHING || isConstant(expected)));
  const value = scope.bindings.valueOf(expected);
  const members = value.kind === 'record' || value.kind === 'list' ? value.parts.length : undefined;
  return { matcher, strength: isIdle ? NONE : strength, subject: written, source, expected: wanted, members };
}

export function closeness(base: Claim, tolerance: number | undefined): Claim {
  const strength = Math.min(base.strength, tolerance !== undefined && tolerance <= ROUNDING ? EXACT : PARTIAL);
  return {
    ...base,
    strength,
    slack: tolerance === undefined ? undefined : { measure: 'tolerance', amount: tolerance },
  };
}

export function comparison(scope: Scope, operator: string, left: Code, right: Code): Claim[] {
  const { bindings } = scope;
  const isExpected = (code: Code) =>
    isConstant(code) || /^(?:want|expect)|\.(?:want|expect|approx)/.test(dottedName(code));
  if (isExpected(left) && !isExpected(right)) return comparison(scope, MIRRORS[operator] ?? operator, right, left);
  if (operator === '==') return equality(scope, left, right);
  const limit = bindings.numberOf(right);
  const isSize = bindings.print(left).endsWith('.length');
  if (operator === '!=') {
    const isDiffer = right.name !== 'null' && limit === undefined && !isConstant(right);
    return [claim(scope, operator, isDiffer || (isSize && limit === 0) ? TRUTHY : EXISTS, left, right)];
  }
  const isUpper = operator.startsWith('<');
  const difference = chainOf(left).find(({ name }) => /^f?abs$/i.test(name));
  if (difference && isUpper) {
    const gap = difference.args?.[0] ?? partOf(partOf(left, 0), 0);
    if (gap.name === '-') return [closeness(claim(scope, '==', EXACT, partOf(gap, 0), partOf(gap, 1)), limit)];
  }
  const isCertain = isSize && !isUpper && limit !== undefined && limit < (operator === '>' ? 0 : 1);
  const strength = isCertain ? NONE : isSize && !isUpper && limit === (operator === '>' ? 0 : 1) ? TRUTHY : PARTIAL;
  const isWhole = Number.isInteger(limit) && operator.endsWith('=');
  const amount = limit === undefined ? undefined : (isUpper ? limit : -limit) + (isWhole ? 1 : 0);
  const slack = amount === undefined ? undefined : { measure: isUpper ? 'upper' : 'lower', amount };
  return [{ ...claim(scope, operator, strength, left, right), slack }];
}

function equality(scope: Scope, subject: Code, expected: Code): Claim[] {
  const { bindings } = scope;
  if (expected.kind === 'literal' && /^(?:true|false)$/.test(expected.name)) {
    return truth(scope, subject, expected.name === 'true', EXACT);
  }
  if (subject.name === 'typeof' || dottedName(subject) === 'type')
    return [claim(scope, 'type', TRUTHY, partOf(subject, -1))];
  const value = bindings.valueOf(expected);
  const last = chainOf(value).at(-1);
  if (last?.name === 'approx' && last.args) {
    const tolerance = optionOf(last.args, /^(?:abs|rel)$/) ?? last.args[1];
    const base = claim(scope, '==', EXACT, subject, last.args[0]);
    return [closeness(base, tolerance ? bindings.numberOf(tolerance) : ROUNDING)];
  }
  const isWildcard = (part: Code) =>
    part.kind === 'name'
      ? part.name === 'ANY' || (scope.language === 'java' && /^any(?:[A-Z]|$)/.test(part.name))
      : part.kind === 'member' && WILDCARD.test(dottedName(part));
  let wildcards = 0;
  visitAll(value, (part) => (wildcards += Number(isWildcard(part))));
  if (wildcards === 0) return [claim(scope, '==', EXACT, subject, expected)];
  const isAnything = /\.any(?:thing)?$|ANY$/.test(dottedName(value));
  const base = claim(scope, '==', isAnything ? EXISTS : PARTIAL, subject, expected);
  return [{ ...base, slack: { measure: 'wildcards', amount: wildcards } }];
}

/** What it says that a condition holds, or with `holds` false, that it does not. */
export function truth(scope: Scope, condition: Code, holds: boolean, plainStrength?: number): Claim[] {
  const { kind, name, parts } = condition;
  const [left = NOTHING, right = NOTHING] = parts;
  // Python's `assert (a == b, 'why')` asserts a tuple.
  if (kind === 'list') return [claim(scope, 'truthy', NONE, condition)];
  if (kind === 'operation' && name === '!') return truth(scope, left, !holds, plainStrength);
  if (kind === 'operation' && (name === '&&' || name === '||')) {
    const claims = parts.flatMap((part) => truth(scope, part, holds, plainStrength));
    if ((name === '&&') === holds) return claims;
    const isCertain = parts.some((part) => constantTruth(scope, part) === holds);
    const [first = claim(scope, name, NONE, condition)] = claims;
    const strength = isCertain ? NONE : Math.min(PARTIAL, ...claims.map((each) => each.strength));
    return [{ ...first, strength, slack: { measure: 'alternatives', amount: claims.length } }];
  }
  const opposite = kind === 'operation' ? OPPOSITES[name] : undefined;
  if (opposite) return comparison(scope, holds ? name : opposite, left, right);
  if (kind === 'operation' && name === 'in' && scope.language === 'javascript' && holds) {
    return [claim(scope, 'defined', EXISTS, { ...left, kind: 'member', parts: [right] })];
  }
  if (kind === 'operation' && /^(?:not )?in$/.test(name)) {
    return [
      isConstant(right)
        ? claim(scope, 'oneOf', PARTIAL, left, right)
        : { ...claim(scope, 'contains', PARTIAL, right, left), isNegated: holds !== (name === 'in') },
    ];
  }
  if (kind === 'operation' && name === 'instanceof') return [claim(scope, 'type', TRUTHY, left)];
  const asked = kind === 'call' ? predicate(scope, condition, holds) : undefined;
  // Only JavaScript and Python let any value stand for a boolean.
  const isLoose = scope.language === 'javascript' || scope.language === 'python';
  const plain = claim(scope, 'truthy', plainStrength ?? (isLoose ? TRUTHY : EXACT), condition);
  return asked ?? [{ ...plain, expected: String(holds) }];
}

function predicate(scope: Scope, call: Code, holds: boolean): Claim[] | undefined {
  const [callee = NOTHING, ...args] = call.parts;
  const operands = callee.kind === 'member' && args.length < 2 ? [partOf(callee, 0), ...args] : args;
  const [subject = NOTHING, other = NOTHING] = operands;
  if (/^(?:equals?|deepequal|eq|is|isdeepstrictequal)$/i.test(callee.name))
    return comparison(scope, holds ? '==' : '!=', subject, other);
  if (/^(?:includes|contains|has(?:prefix|suffix)?|(?:starts|ends)_?with)$/i.test(callee.name)) {
    return [{ ...claim(scope, 'contains', PARTIAL, subject, other), isNegated: !holds }];
  }
  if (callee.name === 'test' && callee.kind === 'member') return [claim(scope, 'contains', PARTIAL, other, subject)];
  if (callee.name === 'matches' && callee.kind === 'name') {
    // Rust's `Err(_)` says no more than `is_err`.
    if (/,(?:Ok|Err|Some)\((?:_|\.\.)\),?$/.test(subject.name)) return [claim(scope, 'type', TRUTHY, subject)];
    return [claim(scope, 'contains', subject.name.endsWith(',_') ? NONE : PARTIAL, subject)];
  }
  if (/^(?:is|all)close$/.test(callee.name)) {
    const tolerance = optionOf(args, /tol$/);
    return [
      closeness(claim(scope, '==', EXACT, subject, other), tolerance ? scope.bindings.numberOf(tolerance) : ROUNDING),
    ];
  }
  if (/^(?:isinstance|isArray|is_(?:ok|err|some)|isPresent)$/.test(callee.name)) {
    return [claim(scope, 'type', TRUTHY, callee.name === 'isArray' ? other : subject)];
  }
  if (/^is_?(?:empty|none)$/i.test(callee.name)) return [claim(scope, 'empty', holds ? EXACT : TRUTHY, subject)];
  return undefined;
}

/** Undefined unless the condition is the same on every run. */
export function constantTruth(scope: Scope, condition: Code): boolean | undefined {
  const { kind, name, parts } = condition;
  // A switch in capitals is a constant. Any other variable may have changed since it was set.
  const value = kind === 'name' && /^[A-Z_]+$/.test(name) ? scope.bindings.valueOf(condition) : condition;
  if (value !== condition && value.kind === 'literal') return constantTruth(scope, value);
  if (kind === 'literal') return !/^(?:false|0|null)$/.test(name);
  if (kind === 'string' && parts.length === 0) return name !== '';
  if (kind !== 'operation') return undefined;
  const values = parts.map((part) => constantTruth(scope, part));
  if (name === '!') return values[0] === undefined ? undefined : !values[0];
  if (name === '&&' || name === '||') return values.includes(name === '||') ? name === '||' : undefined;
  const [left, right] = parts.map((part) => UNBOUND.print(part));
  return isConstant(condition) && /^[=!]=$/.test(name) ? (left === right) === (name === '==') : undefined;
}
