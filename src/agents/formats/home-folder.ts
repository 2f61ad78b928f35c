import { homedir } from 'node:os';
import path from 'node:path';

/** An agent's folder in the home, unless the variable that relocates it is set. */
export function homeFolder(name: string, variable?: string): string {
  const chosen = variable && process.env[variable];
  return chosen ? path.resolve(chosen) : path.join(homedir(), name);
}
