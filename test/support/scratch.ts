import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { execa, execaSync } from 'execa';
import { cleanEnv } from '../../scripts/clean-env';
import { REPOSITORY } from '../../scripts/tool-cache';
import { findProject, type Project } from '../../src/project/project';

export const CLI = path.join(REPOSITORY, 'dist/cli.js');

/** File contents by path. An object is written as JSON. */
export type Files = Record<string, string | Buffer | object>;

export interface Ran {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** A folder that goes away with the test run, and the home that the test has. */
export class Scratch {
  readonly env: Record<string, string>;

  constructor(
    readonly root: string,
    readonly home = homedir(),
  ) {
    this.env = cleanEnv(home);
  }

  /** A space in the path finds whatever forgets to quote it. */
  static folder(files: Files = {}): Scratch {
    const root = path.join(mkdtempSync(path.join(tmpdir(), 'work-')), 'my app');
    mkdirSync(root);
    return new Scratch(root).write(files);
  }

  /** A repository with the files in its first commit. */
  static repository(files: Files = {}): Scratch {
    const scratch = Scratch.folder(files);
    scratch.git('init', '--quiet', '--initial-branch', 'main');
    return scratch.commit();
  }

  /** Far quicker than making the repository again. The copy has the home of the test that asks for it. */
  copy(): Scratch {
    const copy = Scratch.folder();
    cpSync(this.root, copy.root, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    return copy;
  }

  get project(): Project {
    return findProject(this.root);
  }

  /** A path that starts with `~/` is in the home. */
  path(file: string): string {
    return file.startsWith('~/') ? path.join(this.home, file.slice(2)) : path.resolve(this.root, file);
  }

  write(files: Files, mode?: number): this {
    for (const [file, content] of Object.entries(files)) {
      const isText = typeof content === 'string' || Buffer.isBuffer(content);
      mkdirSync(path.dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), isText ? content : `${JSON.stringify(content, null, 2)}\n`);
      if (mode !== undefined) chmodSync(this.path(file), mode);
    }
    return this;
  }

  read(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  edit(file: string, change: (text: string) => string): this {
    return this.write({ [file]: change(this.read(file)) });
  }

  has(file: string): boolean {
    return existsSync(this.path(file));
  }

  git(...args: string[]): string {
    return execaSync('git', args, { cwd: this.root, env: this.env, extendEnv: false }).stdout;
  }

  commit(message = 'Change'): this {
    this.git('add', '--all');
    this.git('-c', 'maintenance.auto=false', 'commit', '--quiet', '--allow-empty', '--message', message);
    return this;
  }

  /** Runs a program here, whatever its exit code. */
  run(
    program: string,
    args: readonly string[],
    { input = '', cwd = '.', env = {} }: { input?: string; cwd?: string; env?: Record<string, string> } = {},
  ): Promise<Ran> {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, extendEnv: false, reject: false };
    const running = execa(program, args, options);
    // At once: a hook gives up on a silent stdin, and execa's `input` waits until this busy process is idle.
    running.stdin.end(input);
    return running;
  }

  /** Runs the built command. */
  misslog(...args: string[]): Promise<Ran> {
    return this.run(process.execPath, [CLI, ...args]);
  }

  /** The JSON of a command that must succeed. */
  async json<Json>(...args: string[]): Promise<Json> {
    const { exitCode, stdout, stderr } = await this.misslog(...args, '--json');
    if (exitCode !== 0) throw new Error(`misslog ${args.join(' ')} exited ${exitCode}:\n${stdout}\n${stderr}`);
    return JSON.parse(stdout) as Json;
  }
}
