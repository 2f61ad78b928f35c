import type { Word, WordPart } from 'unbash';
import { escapeGlob } from '../project/globs';

export interface ShellWord {
  /** Without quotes. What cannot be known before the command runs stays as it was written. */
  readonly value: string;
  readonly known: boolean;
  /** Set where the shell would expand the word against the disk. */
  readonly glob?: string;
  /** The words that a variable's value falls into where it is not quoted. */
  readonly fields?: readonly ShellWord[];
}

const MAX_WORDS_FROM_BRACES = 1000;

/** Values by variable name. A command substitution whose result is known is listed under its own text. */
export type Variables = ReadonlyMap<string, ShellWord>;

export function literal(value: string): ShellWord {
  return { value, known: true };
}

/** Where the shell keeps it one word: in an assignment or a redirect. */
export function expandWord(word: Word, variables: Variables): ShellWord {
  const expanded = word.parts ? join(word.parts.map((part) => expandPart(part, variables))) : literal(word.value);
  return withHome(word, expanded, variables);
}

/** Where braces and unquoted variables may make several words of it, or none. */
export function expandWords(word: Word, variables: Variables): readonly ShellWord[] {
  const { parts } = word;
  if (!parts) return [expandWord(word, variables)];
  let words: ShellWord[][] = [[]];
  for (const part of parts) {
    const piece = expandPart(part, variables);
    if (piece.fields && parts.length === 1) return piece.fields;
    const choices = part.type === 'BraceExpansion' ? choicesIn(part.text) : undefined;
    const isSplit = piece.fields !== undefined && piece.fields.length > 1;
    if (choices && choices.length * words.length <= MAX_WORDS_FROM_BRACES)
      words = words.flatMap((start) => choices.map((choice) => [...start, choice]));
    else for (const start of words) start.push(isSplit ? { ...piece, known: false } : (piece.fields?.[0] ?? piece));
  }
  return words.map((pieces) => withHome(word, join(pieces), variables));
}

/** A value that the script itself spells out. A folder such as `$PWD` stays whole, as it does in zsh. */
export function spelledOut(value: string): ShellWord {
  return { ...literal(value), fields: value.match(/[^ \t\n]+/g)?.map(unquoted) ?? [] };
}

function unquoted(value: string): ShellWord {
  return /[*?[]/.test(value) ? { ...literal(value), glob: value } : literal(value);
}

/** Of a plain list, or a rising range of numbers. */
function choicesIn(braces: string): ShellWord[] | undefined {
  const [, first, last] = /^\{(0|[1-9]\d{0,2})\.\.([1-9]\d{0,2})\}$/.exec(braces)?.map(Number) ?? [];
  if (first !== undefined && last !== undefined && first <= last)
    return Array.from({ length: last - first + 1 }, (_, index) => literal(String(first + index)));
  const list = braces.slice(1, -1);
  return list.includes(',') && !/[{}'"`$\\~]/.test(list) ? list.split(',').map(unquoted) : undefined;
}

function withHome(word: Word, expanded: ShellWord, variables: Variables): ShellWord {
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
