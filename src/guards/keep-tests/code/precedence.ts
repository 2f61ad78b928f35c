// Mends two grammars: Go's reads `a != f(x)` as `(a != f)(x)`, and Python's reads `not a and b` as `not (a and b)`.
import { type Code, partOf } from './code';

const LOOSEST_FIRST = [/^\|\|$/, /^&&$/, /^(?:[=!<>]=|[<>])$/, /^[-+|^]$/];

function tightness({ kind, name, parts }: Code): number {
  if (kind !== 'operation') return Infinity;
  const level = LOOSEST_FIRST.findIndex((operators) => operators.test(name));
  return parts.length === 1 ? LOOSEST_FIRST.length + 1 : level < 0 ? LOOSEST_FIRST.length : level;
}

export function withGoPrecedence(code: Code): Code {
  return rotated({ ...code, parts: code.parts.map(withGoPrecedence) });
}

export function withPythonPrecedence(code: Code): Code {
  return narrowedNot({ ...code, parts: code.parts.map(withPythonPrecedence) });
}

function narrowedNot(code: Code): Code {
  const operand = partOf(code, 0);
  const isTooWide = code.kind === 'operation' && code.name === '!' && operand.to === code.to && tightness(operand) < 2;
  if (!isTooWide) return code;
  const first = partOf(operand, 0);
  return {
    ...operand,
    from: code.from,
    parts: operand.parts.with(
      0,
      narrowedNot({ ...code, to: first.to + Number(first.from > operand.from), parts: [first] }),
    ),
  };
}

/** Where a looser operation stands first in a tighter one, without parentheses, only its last operand belongs there. */
function rotated(code: Code): Code {
  const [first, ...rest] = code.parts;
  const isPostfix = /^(?:call|member)$/.test(code.kind) || /^(?:Index|Slice|TypeAssertion)Expr$/.test(code.name);
  const isInfix = code.kind === 'operation' && rest.length > 0;
  if (!first || !(isPostfix || isInfix) || first.from !== code.from || tightness(first) >= tightness(code)) return code;
  const operand = partOf(first, -1);
  const inner = rotated({ ...code, from: operand.from, parts: [operand, ...rest] });
  return { ...first, to: code.to, parts: [...first.parts.slice(0, -1), inner] };
}
