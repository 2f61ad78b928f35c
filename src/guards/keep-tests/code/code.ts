// One small tree for all five languages, so that tests are read once and not once for each grammar.

/**
 * What `name` and `parts` hold:
 * member: the property; its owner. call: callee, then arguments. operation: the operator; its operands.
 * pair, assign: the key or target; the value. function, class: its name; the body, then a class's bases.
 * if: condition, then the branches. loop: what it runs over; the body. try: the body, then each catch.
 * catch: the types caught; the body. with: the managers, then the body. exit: `return`, `break` or `continue`.
 */
export type Kind =
  | 'name'
  | 'literal'
  | 'string'
  | 'member'
  | 'call'
  | 'operation'
  | 'list'
  | 'record'
  | 'pair'
  | 'assign'
  | 'function'
  | 'class'
  | 'block'
  | 'if'
  | 'loop'
  | 'try'
  | 'catch'
  | 'with'
  | 'exit'
  | 'throw'
  | 'await'
  | 'other';

export interface Code {
  readonly kind: Kind;
  readonly name: string;
  readonly parts: readonly Code[];
  readonly from: number;
  readonly to: number;
  /** Decorators, annotations and attributes, each as a call. */
  readonly marks?: readonly Code[];
  readonly parameters?: readonly string[];
}

/** One step of `a.b(c).d`. A step that is not called has no arguments. */
export interface Link {
  readonly name: string;
  readonly args?: readonly Code[];
}

export const NOTHING: Code = { kind: 'other', name: '', parts: [], from: 0, to: 0 };

export function partOf(code: Code, index: number): Code {
  return code.parts.at(index) ?? NOTHING;
}

/** A call of a call's result, as in `each(rows)(name)`, is a link without a name. */
export function chainOf(code: Code): Link[] {
  if (code.kind === 'member') return [...chainOf(partOf(code, 0)), { name: code.name }];
  if (code.kind !== 'call') return [{ name: code.kind === 'name' ? code.name : '' }];
  const chain = chainOf(partOf(code, 0));
  const [last, args] = [chain.at(-1), code.parts.slice(1)];
  return last && !last.args ? chain.with(-1, { name: last.name, args }) : [...chain, { name: '', args }];
}

export function dottedName(code: Code): string {
  return chainOf(code)
    .map(({ name }) => name)
    .join('.');
}

export function visitAll(code: Code, visit: (code: Code) => void): void {
  visit(code);
  if (code.marks) for (const mark of code.marks) visitAll(mark, visit);
  for (const part of code.parts) visitAll(part, visit);
}

export function contains(code: Code, isWanted: (code: Code) => boolean): boolean {
  return isWanted(code) || code.parts.some((part) => contains(part, isWanted));
}

export const isSyntaxError = ({ kind, name }: Code) => kind === 'other' && name === '⚠';

export function isConstant(code: Code): boolean {
  if (code.kind === 'literal' || code.kind === 'string') return code.parts.length === 0;
  return ['list', 'record', 'pair', 'operation'].includes(code.kind) && code.parts.every(isConstant);
}

/** A named argument, or a key of an options object. */
export function optionOf(args: readonly Code[], key: RegExp): Code | undefined {
  const options = args.flatMap((arg) => (arg.kind === 'record' ? arg.parts : [arg]));
  return options.find(({ kind, name }) => kind === 'pair' && key.test(name))?.parts[0];
}
