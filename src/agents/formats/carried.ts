import { homedir } from 'node:os';
import path from 'node:path';
import type { Fields } from './payload';

/** What a clean home takes from the person's: the sign-in, the provider and model, and what they have opted out of. */
export interface Carrier {
  /** The agent's folder in a home where no variable moves it. */
  readonly folder: string;
  /** Those that lead the agent to the person's own files. */
  readonly variables: readonly string[];
  /** `folder` is the agent's in the person's home. */
  carriedFrom(folder: string): Carried;
  /** The address of the model's server, where the person has set one. */
  serverIn?(folder: string): unknown;
}

/** The keys are paths in the clean home. What the person does not have is left out. */
export interface Carried {
  readonly files?: Readonly<Record<string, string | Buffer | null>>;
  /** To the person's own files, which a sandbox keeps from being written. */
  readonly links?: Readonly<Record<string, string>>;
  /** The same, but writable: a store of tokens that cannot be copied, and has to take a refreshed one. */
  readonly shared?: Readonly<Record<string, string>>;
  readonly tokens?: Readonly<Record<string, Tokens>>;
  /** A sentence on a sign-in that could not be carried, for a run that then lacks one. */
  readonly leftBehind?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** A JSON file with a refresh token that works once. Whoever spends it has to hand the next one to the other. */
export interface Tokens {
  readonly file: string;
  /** The keys whose values a refresh changes. */
  readonly renewed: readonly string[];
  /** Keys that are no part of the agent's own sign-in. */
  readonly dropped?: readonly string[];
  refreshTokenIn(content: Fields): unknown;
}

export function picked(fields: Fields, keys: Iterable<unknown>): Fields {
  const wanted = new Set(keys);
  return Object.fromEntries(Object.entries(fields).filter(([key]) => wanted.has(key)));
}

/** Null where there is nothing to say. */
export function jsonOf(fields: Fields): string | null {
  const text = JSON.stringify(fields);
  return /^(?:[{},]|"\w+":)*$/.test(text) ? null : text;
}

/** Links that have the same path in both homes. */
export function fromHome(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, path.join(homedir(), name)]));
}

/** macOS looks for the login keychain in the home. */
export function keychain(): Record<string, string> {
  return fromHome('Library/Keychains');
}

/** Where a clean home has each kind of folder that a variable can move. */
export const BASE_FOLDERS = {
  XDG_CONFIG_HOME: '.config',
  XDG_DATA_HOME: '.local/share',
  XDG_STATE_HOME: '.local/state',
  XDG_CACHE_HOME: '.cache',
  APPDATA: 'AppData/Roaming',
  LOCALAPPDATA: 'AppData/Local',
} as const;

/** A path in a clean home, and the person's own. */
export function inBaseFolder(variable: keyof typeof BASE_FOLDERS, name: string): [string, string] {
  const chosen = process.env[variable];
  const usual = `${BASE_FOLDERS[variable]}/${name}`;
  return [usual, chosen ? path.resolve(chosen, name) : path.join(homedir(), usual)];
}
