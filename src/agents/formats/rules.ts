export type Level = 'team' | 'user';

/** Where an agent takes a written rule, and how it is told to refuse something. Paths are from the root, or absolute. */
export interface Rules {
  /** Always-loaded files of a fixed name, best first. Whether the agent loads one here is for its sources to say. */
  readonly files: Readonly<Record<Level, readonly RuleFile[]>>;
  readonly folder?: RuleFolder;
  /** A glob for the files that `deny` names, unless they hold the agent's hooks too. */
  readonly denyFiles?: string;
  /** Undefined where no file of a project can say this. */
  deny?(denial: Denial, isLocal: boolean): DenyFile | undefined;
}

export interface RuleFile {
  readonly path: string;
  /** Creating it would switch another file off. */
  readonly onlyIfPresent?: boolean;
  /** The file that is loaded in a clone which lacks this one. */
  readonly replaces?: string;
}

/** A folder in which a file can have any name, and can be limited to some of the project's files. */
export interface RuleFolder {
  readonly paths: Readonly<Partial<Record<Level, string>>>;
  readonly extension: string;
  /** The front matter of a file for these globs. With none, it is always loaded. */
  fields(globs: readonly string[]): string[];
}

/** No part of it holds a character that needs quoting, nor a wildcard other than the stars of a glob. */
export type Denial =
  | { readonly kind: 'paths'; readonly globs: readonly string[] }
  | {
      readonly kind: 'command';
      /** The program, and the words that come straight after it. */
      readonly words: readonly string[];
      /** If there are any, one of them must stand somewhere behind those. */
      readonly later: readonly string[];
      readonly reason: string;
    };

export interface DenyFile {
  readonly path: string;
  /** Throws a `MisslogError` where the file cannot take the rule. */
  readonly change: (text: string | null) => string;
}

export function yamlList(key: string, values: readonly string[]): string[] {
  return [`${key}:`, ...values.map((value) => `  - ${JSON.stringify(value)}`)];
}
