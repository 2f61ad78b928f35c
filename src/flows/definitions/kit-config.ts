// harness-kit's own config, and the variables that move it.
import path from 'node:path';
import { MisslogError } from '../../project/errors';
import { isRecord, parseJsonc } from '../../project/jsonc';
import { displayPath, isInside, realPath, relativePath } from '../../project/paths';
import type { Project } from '../../project/project';
import { readText } from '../../project/text-file';
import { member } from './member';

const REQUIRED = ['project.name', 'project.description', 'commands'];

/** The folder that HARNESS_REPO_ROOT names, if any. */
export function chosenKitRoot(): string | undefined {
  const chosen = process.env.HARNESS_REPO_ROOT?.trim();
  return chosen ? realPath(path.resolve(chosen)) : undefined;
}

/** From the project's root, and empty where the two are the same. */
export function kitFolder({ root }: Project): string {
  const chosen = chosenKitRoot();
  return chosen && isInside(root, chosen) ? relativePath(root, chosen) : '';
}

export class KitConfig {
  /** As it is shown to people. */
  readonly path: string;
  readonly file: string;
  private values: unknown;

  constructor(project: Project) {
    const chosen = process.env.HARNESS_CONFIG_PATH?.trim();
    this.file = chosen
      ? realPath(path.resolve(chosen))
      : path.join(project.root, kitFolder(project), 'harness.config.json');
    this.path = displayPath(project.root, this.file);
  }

  /** The file is read at the first question, so a broken one stops only the loops that need it. */
  valueAt(dotted: string): unknown {
    const found = dotted.split('.').reduce((value, key) => member(value, key), (this.values ??= this.read()));
    return isRecord(found) && typeof found.command === 'string' && !found.command.includes('${')
      ? found.command
      : found;
  }

  requireCompleteIfStrict(): void {
    if (!/^(?:1|true|yes|on)$/i.test(process.env.HARNESS_CONFIG_STRICT?.trim() ?? '')) return;
    const missing = REQUIRED.find((field) => this.valueAt(field) === undefined);
    if (missing) throw new MisslogError(`${this.path}: "${missing}" is missing, and HARNESS_CONFIG_STRICT is set.`);
  }

  private read(): unknown {
    const { value, syntaxError } = parseJsonc(readText(this.file) ?? '');
    if (syntaxError) throw new MisslogError(`${this.path}:${syntaxError.line}: ${syntaxError.message}`);
    return value ?? {};
  }
}
