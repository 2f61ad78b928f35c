// Follows a test's body as it would run, into its helpers, and notes each assertion and whether it can fail.
import { Bindings } from '../code/bindings';
import { chainOf, type Code, contains, dottedName, NOTHING, partOf } from '../code/code';
import { constantTruth, type Scope, truth } from './claims';
import { haltsOfStatement } from './halts';
import { thrown } from './matchers';
import {
  catchesFailures,
  fails,
  type Libraries,
  passesErrorOn,
  suppressesFailures,
  SWALLOWED,
  unheard,
} from './failures';
import { aboutError, helperClaim, readAssertion } from './read-assertion';
import { tableOf } from './tables';
import { type Assertion, type Claim, EXISTS, type Halt, PARTIAL, type Table } from './test-case';

const HELPER_NAME =
  /^_?(?:assert|expect|check|verify|validate|ensure|require|must|should|compare|run_?[tT]est|test)(?:$|[A-Z_])/;

const FAILING_BRANCH: Claim = {
  matcher: 'fails',
  subject: 'a branch',
  source: 'a branch',
  expected: '',
  strength: PARTIAL,
};
const MAX_HELPER_DEPTH = 3;
const MAX_HELPER_CALLS = 300;

export interface Body {
  readonly assertions: Assertion[];
  readonly halts: Halt[];
  readonly tables: Table[];
  readonly repeats: (number | undefined)[];
  readonly helpers: Set<Code>;
}

interface Place extends Scope, Libraries {
  readonly body: Body;
  /** The test says itself when it is done, so callbacks count. */
  readonly waits: boolean;
  readonly budget: { calls: number };
  readonly callers: readonly Code[];
  readonly muted?: string;
  readonly isConditional?: boolean;
  readonly isInCatch?: boolean;
  readonly isInFilter?: boolean;
}

export function readBody(scope: Scope, test: Code, libraries: Libraries): Body {
  const body: Body = { assertions: [], halts: [], tables: [], repeats: [], helpers: new Set([test]) };
  const waits = (test.parameters?.length ?? 0) > 0;
  const bindings = new Bindings(scope.bindings);
  walk(partOf(test, 0), {
    language: scope.language,
    bindings,
    body,
    ...libraries,
    waits,
    budget: { calls: MAX_HELPER_CALLS },
    callers: [],
    // Set from the start, so that copies of a place keep one shape and are quick to make.
    muted: undefined,
    isInFilter: undefined,
  });
  return body;
}

function note(claims: readonly Claim[], code: Code, place: Place): void {
  const { from, to } = place.callers[0] ?? code;
  const { muted, isConditional = false } = place;
  for (const found of claims) {
    // Far quicker than adding members after a spread.
    place.body.assertions.push(
      Object.assign({}, place.isInCatch ? aboutError(found) : found, { from, to, muted, isConditional }),
    );
  }
}

const mute = (place: Place, reason: string): Place => ({ ...place, muted: place.muted ?? reason });
const statementsOf = (code: Code) => (code.kind === 'block' ? code.parts : [code]);
const exits = (code: Code) => statementsOf(code).some(({ kind }) => kind === 'exit');

function walk(code: Code, place: Place, isStatement = false): void {
  const { kind } = code;
  if (kind === 'block') walkBlock(code, place);
  else if (kind === 'if') walkIf(code, place);
  else if (kind === 'loop') walkLoop(partOf(code, 0), partOf(code, 1), place);
  else if (kind === 'try') walkTry(code, place);
  else if (kind === 'call' || (kind === 'member' && isStatement)) walkCall(code, place, isStatement);
  else if (kind === 'name') enter(code, [], code, place);
  else if (kind === 'assign' || (kind === 'function' && isStatement && code.name)) walkDeclaration(code, place);
  else if (kind === 'with' && suppressesFailures(code)) walkParts(code, mute(place, SWALLOWED));
  else if (isStatement && /^(?:&&|\|\|)$/.test(code.name)) walkParts(code, { ...place, isConditional: true });
  else walkParts(code, place);
}

function walkParts(code: Code, place: Place): void {
  const result = code.kind === 'exit' || code.kind === 'function' ? partOf(code, 0) : NOTHING;
  const isVerdict = result.kind === 'operation' && /^(?:[=!<>]=|[<>]|&&|\|\|)$/.test(result.name);
  if (isVerdict && place.usesProperties && !place.isInFilter) note(truth(place, result, true), result, place);
  if (/^(?:MatchArm|SwitchBlock)$/.test(code.name)) {
    for (const arm of code.parts.flatMap(statementsOf).filter(fails)) note([FAILING_BRANCH], arm, place);
  }
  for (const part of code.parts) walk(part, place);
}

/** A local function runs only where it is used. */
function walkDeclaration(code: Code, place: Place): void {
  const declared = code.kind === 'assign' ? partOf(code, 0) : code;
  const isLetElse = place.language === 'rust' && declared.kind === 'block' && declared.parts.length === 2;
  if (isLetElse && partOf(declared, 1).parts.some(fails)) note([FAILING_BRANCH], code, place);
  if (!code.name || declared.kind !== 'function') walkParts(code, place);
  if (code.name) place.bindings.bind(code.name, declared);
}

function walkBlock(block: Code, start: Place): void {
  let place = start;
  for (const [index, written] of block.parts.entries()) {
    const statement = written.kind === 'operation' && written.name === 'void' ? partOf(written, 0) : written;
    const isUncalled = statement.kind === 'function' && !statement.name && place.language === 'javascript';
    if (statement.kind === 'if') place = walkIf(statement, place, block.parts[index + 1]);
    else walk(statement, isUncalled ? mute(place, 'is in a function that is never called') : place, true);
    if (statement.kind === 'exit') place = mute(place, `comes after a ${statement.name}`);
    const isRecovery = statement.name === 'DeferStatement' && contains(statement, ({ name }) => name === 'recover');
    if (isRecovery && !contains(statement, fails)) place = { ...place, isConditional: true };
  }
}

/** Gives the place of the statements that follow. */
function walkIf(code: Code, place: Place, following = NOTHING): Place {
  const [condition = NOTHING, then = NOTHING, otherwise] = code.parts;
  const { assertions } = place.body;
  const known = constantTruth(place, condition);
  const never = mute(place, 'is in a branch that never runs');
  walk(condition, place);
  if (statementsOf(then).some(fails)) {
    note(truth(place, condition, false), condition, known === false ? never : place);
    if (otherwise) walk(otherwise, place);
    return place;
  }
  // What follows an early exit is its `else`.
  if (statementsOf(otherwise ?? (exits(then) ? following : NOTHING)).some(fails)) {
    note(truth(place, condition, true), condition, place);
    walk(then, place);
    return place;
  }
  // A condition that was just asserted only narrows a type.
  const [asked] = truth(place, condition, true);
  const isSettled = assertions.slice(-5).some(({ subject }) => subject === asked?.subject);
  const start = assertions.length;
  const isOpen = known === undefined && !isSettled;
  const maybe = isOpen ? { ...place, isConditional: true } : place;
  walk(then, known === false ? never : maybe, true);
  const middle = assertions.length;
  if (otherwise) walk(otherwise, known === true ? never : maybe, true);
  if (start < middle && (middle < assertions.length || exits(then))) {
    // Something is asserted either way.
    assertions.push(
      ...assertions.splice(start).map((each) => ({ ...each, isConditional: place.isConditional ?? false })),
    );
    return place;
  }
  if (!exits(then) || known === false) return place;
  return known ? mute(place, 'comes after a return') : maybe;
}

function walkLoop(over: Code, body: Code, place: Place): void {
  const { bindings } = place;
  const isCounted = over.kind === 'operation' || dottedName(over) === 'range';
  const count = bindings.numberOf(isCounted ? partOf(over, -1) : over);
  const isEmpty = count === 0 || over.name === 'false' || (over.kind === 'list' && over.parts.length === 0);
  const start = place.body.assertions.length;
  walk(over, place);
  walk(body, isEmpty ? mute(place, 'is in a loop that never runs') : place, true);
  if (place.body.assertions.length === start) return;
  if (isCounted || count !== undefined) place.body.repeats.push(count);
  else place.body.tables.push(tableOf(bindings, over));
}

function walkTry(code: Code, place: Place): void {
  const [attempt = NOTHING, ...rest] = code.parts;
  const catches = rest.filter(({ kind }) => kind === 'catch');
  const quiet = catches.filter((clause) => !passesErrorOn(clause));
  const expectsError =
    statementsOf(attempt).some(fails) || rest.some((part) => part.kind === 'block' && part.parts.some(fails));
  const swallows = quiet.some((clause) => catchesFailures(place, clause));
  const inner =
    quiet.length === 0 || expectsError ? place : swallows ? mute(place, SWALLOWED) : { ...place, isConditional: true };
  if (expectsError && catches.length > 0) note([{ ...thrown(place, []), strength: EXISTS }], attempt, place);
  walk(attempt, inner);
  for (const part of rest)
    walk(
      part,
      part.kind === 'catch'
        ? { ...place, isInCatch: true, isConditional: place.isConditional === true || !expectsError }
        : place,
    );
}

function walkCall(code: Code, start: Place, isStatement: boolean): void {
  const [callee = NOTHING, ...args] = code.parts;
  const place = { ...start, muted: start.muted ?? unheard(code, isStatement, start) };
  const halts = haltsOfStatement(place, code).filter(() => place.muted === undefined);
  const from = (place.callers[0] ?? code).from;
  place.body.halts.push(
    ...halts.map((halt) => ({ ...halt, from, isConditional: halt.isConditional === true || place.isConditional })),
  );
  if (fails(code)) return;
  if (code.kind === 'call' && enter(callee, args, code, place)) return;
  const claims = readAssertion(place, code);
  if (claims) {
    note(claims, code, place);
    for (const arg of chainOf(code).flatMap((link) => link.args ?? [])) if (arg.kind === 'function') walk(arg, place);
    return;
  }
  if (/^for_?each$/i.test(callee.name) && callee.kind === 'member') {
    walkLoop(partOf(callee, 0), args[0] ?? NOTHING, place);
    return;
  }
  const isOwn =
    callee.kind === 'name' || /^(?:self|this|s|suite|\w*(?:[hH]elpers?|[uU]tils?))$/.test(partOf(callee, 0).name);
  const takesTest = place.language === 'go' && args[0]?.name === 't';
  if (isStatement && ((isOwn && HELPER_NAME.test(callee.name)) || takesTest))
    note([helperClaim(place, code, callee.name)], code, place);
  const isInFilter = /^(?:filter|map|sort|find|some|every)$/.test(callee.name);
  for (const part of code.parts) walk(part, { ...place, isInFilter });
}

/** Reads a helper's body in place of its call. False where it is not one that is known. */
function enter(callee: Code, args: readonly Code[], call: Code, place: Place): boolean {
  const isSuiteMethod =
    place.language === 'go' && callee.kind === 'member' && /^(?:s|suite)$/.test(partOf(callee, 0).name);
  const helper = place.bindings.valueOf(isSuiteMethod ? { ...callee, kind: 'name' } : callee);
  if (helper.kind !== 'function' || helper === callee) return false;
  for (const arg of args) walk(arg, place);
  if (place.callers.length >= MAX_HELPER_DEPTH || place.budget.calls-- <= 0) return true;
  const bindings = new Bindings(place.bindings);
  helper.parameters?.forEach((name, index) => {
    const arg = args.find((each) => each.kind === 'pair' && each.name === name)?.parts[0] ?? args[index];
    if (arg && place.bindings.valueOf(arg).kind !== 'function') bindings.bind(name, arg, place.bindings);
  });
  place.body.helpers.add(helper);
  walk(partOf(helper, 0), { ...place, bindings, callers: [...place.callers, call] });
  return true;
}
