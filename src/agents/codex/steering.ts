import { existsSync } from 'node:fs';
import path from 'node:path';
import { lineAt } from '../../project/lines';
import { orNothing } from '../../project/or-nothing';
import { readText } from '../../project/text-file';
import { readAlways } from '../formats/instructions';
import { type HarnessFile, problemIn, type Reading } from '../formats/source';
import { userConfig } from './user-config';

export const OVERRIDE = 'AGENTS.override.md';

const CAP_SETTING = 'project_doc_max_bytes';
const DEFAULT_CAP = 32 * 1024;

export function readInstructions(file: HarnessFile, home: string): Reading[] {
  const override = path.join(path.dirname(file.foundAt), OVERRIDE);
  const isUsers = file.folder === undefined;
  // An empty override counts in a project, and not in the home.
  const isOverridden = isUsers ? hasText(override) : existsSync(override);
  if (isOverridden && file.foundAt !== override) return [];
  if (isUsers) return isOverridden || file.foundAt !== override ? readAlways() : [];

  const cap = capIn(path.join(file.root, '.codex')) ?? capIn(home) ?? DEFAULT_CAP;
  const bytes = Buffer.from(file.text);
  if (bytes.length <= cap) return readAlways();
  const cutAt = bytes.toString('utf8', 0, cap).length;
  const message = `Codex stops reading here, after ${cap} bytes. Shorten the file, or raise "${CAP_SETTING}" in its config.toml.`;
  return [{ applies: 'always', loaded: true, cutAt, problems: [problemIn(file, lineAt(file.text, cutAt), message)] }];
}

export function hasText(file: string): boolean {
  return Boolean(orNothing(() => readText(file))?.trim());
}

/** A config that cannot be parsed is reported where its hooks are read. */
function capIn(folder: string): number | undefined {
  const cap = orNothing(() => userConfig(folder)[CAP_SETTING]);
  return typeof cap === 'number' && cap >= 0 ? cap : undefined;
}
