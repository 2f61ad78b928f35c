import { MisslogError } from '../project/errors';
import { listed } from '../project/wording';
import { lmStudio } from './lm-studio';
import type { LocalModel, LocalServer } from './local-server';
import { ollama } from './ollama';

export const SERVERS = [ollama, lmStudio];

/** Reads `ollama:NAME` or `lmstudio:NAME`. The error names the setting that gave it. */
export function localModel(given: string, setting: string): [LocalServer, LocalModel] {
  const [, id, name] = /^(\w+):(\S.*)$/.exec(given) ?? [];
  const server = SERVERS.find((known) => known.id === id);
  if (server && name) return [server, server.modelNamed(name)];
  const forms = SERVERS.map((known) => `${known.id}:NAME`);
  throw new MisslogError(`${setting} must be ${listed(forms, 'or')}, but it is "${given}".`);
}
