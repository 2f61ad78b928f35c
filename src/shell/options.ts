import type { ShellWord } from './words';

export interface Arguments {
  /** Each flag as written, without any `=value`. */
  readonly flags: readonly string[];
  readonly operands: readonly ShellWord[];
  /** The value of each flag that was said to take one. */
  readonly values: ReadonlyMap<string, ShellWord>;
}

/** Sorts a command's words the way getopt would, given the flags that take a value. */
export function readArguments(args: readonly ShellWord[], valueFlags: readonly string[] = []): Arguments {
  const flags: string[] = [];
  const operands: ShellWord[] = [];
  const values = new Map<string, ShellWord>();
  const words = args.values();
  for (const word of words) {
    if (word.value === '--') return { flags, operands: [...operands, ...words], values };
    if (!isFlag(word.value)) {
      operands.push(word);
      continue;
    }
    const [flag = '', attached] = word.value.split(/=(.*)/s);
    flags.push(flag);
    if (!valueFlags.includes(flag)) continue;
    const value = attached === undefined ? words.next().value : { ...word, value: attached };
    if (value) values.set(flag, value);
  }
  return { flags, operands, values };
}

export function isFlag(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

/** `-f` is also found in `-uf`, and `-rf` in `-f -r`. */
export function hasFlag(flags: readonly string[], ...wanted: string[]): boolean {
  const letters = flags.filter((flag) => /^-[a-zA-Z0-9]+$/.test(flag)).join('');
  const isBundled = (flag: string) =>
    /^-[a-zA-Z]{1,3}$/.test(flag) && Array.from(flag).every((letter) => letters.includes(letter));
  return wanted.some((flag) => flags.includes(flag) || isBundled(flag));
}

/** The words from the first operand on, for programs such as `sudo` and `git` whose own flags come first. */
export function afterOwnFlags(args: readonly ShellWord[], valueFlags: readonly string[] = []): readonly ShellWord[] {
  let index = 0;
  for (let word = args[0]; word && isFlag(word.value); word = args[index]) {
    index += valueFlags.includes(word.value) ? 2 : 1;
  }
  return args.slice(index);
}
