import type { Word, WordPart } from 'unbash';
import { escapeGlob } from '../project/globs';

export interface ShellWord {
  /** Without quotes. What cannot be known before the command runs stays as it was written. */
  readonly value: string;
  readonly known: boolean;
  /** Set where the shell would expand the word against the disk. */
  readonly glob?: string;
}

/** Values by variable name. A command substitution whose result is known is listed under its own text. */
export type Variables = ReadonlyMap<string, ShellWord>;

export function literal(value: string): ShellWord {
  return { value, known: true };
}

export function expandWord(word: Word, variables: Variables): ShellWord {
  const expanded = word.parts ? join(word.parts.map((part) => expandPart(part, variables))) : literal(word.value);
  if (!/^~(?:\/|$)/.test(word.text)) return expanded;
  const rest = { ...expanded, value: expanded.value.slice(1), glob: expanded.glob?.slice(1) };
  return join([variables.get('HOME') ?? { value: '~', known: false }, rest]);
}

function expandPart(part: WordPart, variables: Variables): ShellWord {
  const unknown = { value: part.text, known: false };
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return literal(part.value);
    case 'DoubleQuoted':
    case 'LocaleString':
      return join(part.parts.map((child) => expandPart(child, variables)));
    case 'Glob':
    case 'ExtendedGlob':
    case 'BraceExpansion':
      return { value: part.text, known: true, glob: part.text };
    case 'SimpleExpansion':
      return variables.get(part.text.slice(1)) ?? unknown;
    case 'ParameterExpansion': {
      const plain = !part.prefix && !part.index && (!part.operation || /^\$\{\w+:?[-?]/.test(part.text));
      return (plain ? variables.get(part.parameter) : undefined) ?? unknown;
    }
    default:
      return variables.get(part.text) ?? unknown;
  }
}

function join(pieces: readonly ShellWord[]): ShellWord {
  const isGlob = pieces.some((piece) => piece.glob !== undefined);
  return {
    value: pieces.map((piece) => piece.value).join(''),
    known: pieces.every((piece) => piece.known),
    glob: isGlob ? pieces.map((piece) => piece.glob ?? escapeGlob(piece.value)).join('') : undefined,
  };
}
