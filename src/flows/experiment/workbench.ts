// An experiment's scratch copy. Git is not asked what changed: the agent can change what git sees, and what it ignores.
import { lutimesSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { commandEnv } from '../../checks/user-path';
import { copyFiles } from '../../copies/copy-files';
import { makeCopy, type ScratchCopy } from '../../copies/scratch-copy';
import { makeScratchFolder } from '../../copies/scratch-folder';
import { redirectFile, redirectLink } from '../../copies/way-back';
import { entryAt } from '../../project/file-kind';
import type { FileEdit } from '../../project/plan';
import type { Project } from '../../project/project';
import { encodeLike, readBytes } from '../../project/text-file';
import { COARSEST_TICK_MS, Stamps } from './stamps';

/** The `needed` files are copied even if git ignores them. */
export async function withWorkbench<Result>(
  project: Project,
  needed: readonly string[],
  signal: AbortSignal,
  work: (bench: Workbench) => Promise<Result>,
): Promise<Result> {
  const copy = await makeCopy(project, { signal });
  const spare = makeScratchFolder(project.root);
  try {
    const ignored = needed.filter((file) => !entryAt(path.join(copy.root, file)));
    await copyFiles({ from: project.root, to: copy.root }, ignored, signal);
    const own = new Stamps(copy.root, [''], new Set(copy.dependencies));
    await copyFiles({ from: copy.root, to: spare.path }, [...new Set([...own.files(), ...needed])], signal);
    return await work(new Workbench(project, copy, spare.path, own));
  } finally {
    await Promise.all([copy.dispose(), spare.remove()]);
  }
}

export class Workbench {
  /** For the metric and the checks. */
  readonly env: NodeJS.ProcessEnv;
  private readonly dependencies: Stamps;
  private laid: readonly FileEdit[] = [];

  constructor(
    private readonly project: Project,
    readonly copy: ScratchCopy,
    /** Holds all of the copy as it began, but for the dependencies. */
    private readonly spare: string,
    private readonly own: Stamps,
  ) {
    this.dependencies = new Stamps(copy.root, copy.dependencies);
    // Python trusts a compiled file while its source has the same size and second.
    this.env = { ...commandEnv(copy.project), ...copy.env, PYTHONDONTWRITEBYTECODE: '1' };
  }

  had(file: string): boolean {
    return entryAt(path.join(this.spare, file)) !== undefined;
  }

  original(file: string): Buffer | null {
    return entryAt(path.join(this.spare, file))?.isFile() ? readBytes(path.join(this.spare, file)) : null;
  }

  /** All that was written, created or deleted since `lay`. Only an agent's work is worth a look at the dependencies. */
  touched(isAfterAgent = false): string[] {
    return [...this.own.changed(), ...(isAfterAgent ? this.dependencies.changed() : [])];
  }

  /** Makes the copy what it began as, byte for byte, with these edits and nothing else. */
  async lay(edits: readonly FileEdit[], touched = this.touched()): Promise<void> {
    const { copy, own, dependencies, spare, project } = this;
    const at = (name: string) => path.join(copy.root, name);
    const edited = [...this.laid, ...edits].map((edit) => edit.path);
    // Sorted, so that a link that took a folder's place is gone before anything below it is removed.
    const names = [...new Set([...touched, ...edited])].sort();
    const stampsOf = (name: string) => (dependencies.has(name) ? dependencies : own);
    for (const name of names) {
      if (entryAt(at(name))) rmSync(at(name), { recursive: true, force: true });
      if (stampsOf(name).isFolder(name)) mkdirSync(at(name), { recursive: true });
    }
    const files = names.filter((name) => stampsOf(name).has(name) && !stampsOf(name).isFolder(name));
    await copyFiles(
      { from: spare, to: copy.root },
      files.filter((name) => this.had(name)),
    );
    const installed = files.filter((name) => dependencies.has(name) && !this.had(name));
    const whole = { from: project.root, to: copy.root };
    await copyFiles(whole, installed);
    for (const name of installed) for (const redirect of [redirectLink, redirectFile]) redirect(at(name), [whole]);
    for (const { path: file, after } of edits)
      copy.write({ path: file, content: encodeLike(this.original(file), after ?? '') });

    const past = (Date.now() - COARSEST_TICK_MS) / 1000;
    for (const name of names) {
      // A write within the same tick of the clock would otherwise leave the stamp as it is.
      if (entryAt(at(name))) lutimesSync(at(name), past, past);
      stampsOf(name).renew(name);
    }
    this.laid = edits;
  }
}
