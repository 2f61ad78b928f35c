// keep-tests and keep-checks know frameworks and tools. A loop's check may be a project's own script, which they do not.
import path from 'node:path';
import type { Effects, FileChange } from '../../effects/effects';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import { parseJsonc } from '../../project/jsonc';
import { languageOf } from '../../syntax/parse';
import type { LoopCheck } from '../definitions/loop-schema';
import { member } from '../definitions/member';

/** A script that a command starts, such as `sh scripts/check.sh` or `./verify`. */
const STARTED =
  /(?<=(?:^|[;&|(]|\b(?:node|tsx|bun|deno run|python3?|ruby|perl|(?:ba|z|da)?sh)(?: -[eux]+)? )\s{0,9}["']?)([\w./-]+)/g;
const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: +(?:-\S+|run|run-script))* +([\w:.-]+)/g;
const JUDGES = /(?<![a-z])(?:check|verif[yi]|validate|lint|test|grade|assert|measure|metric)(?:s|e?r)?(?![a-z])/i;
const SHELL_SCRIPT = /\.(?:(?:ba|z)?sh|bats)$/;
const OTHER_CODE = /\.(?:rb|php|cs|fs|kt|swift|c|cc|cpp|exs?|dart|lua|scala|clj|hs|pl|t|r|jl|zig)$/i;

const TEST_CASE = /\b(?:test|it|describe|suite)\s*[(.]|\bdef test|\bfunc Test|@Test|#\[[\w:]*test/;
const ASSERTION = /assert|expect|\bshould|\bthrow\b|\braise\b/gi;
const WAY_OUT =
  /\b(?:skip|pending|xit|ignore|disabled|markTestSkipped)\b|\bexit\W{0,2}0\b|\bexit\(\)|\|\|\s*(?:true|:|echo)(?!\w)/gi;
const NO_OPERATION = /^[@-]*(?:true|:|exit|echo|printf|#.*|)(?:\s|$)/;

/** Gives, for a change, how it makes one of the checks ask for less. */
export function ownCheckJudge(
  checks: readonly LoopCheck[],
  effects: Effects,
  mayDropFeatures: boolean,
): (change: FileChange) => string | undefined {
  const earlier = (file: string) =>
    effects.changes.find((change) => change.path === file)?.before() ?? effects.read(file);
  const scripts = new Map<string, Set<string>>();
  const started = new Set<string>();
  const follow = (command: string, cwd: string) => {
    for (const [, file = ''] of command.matchAll(STARTED)) started.add(path.posix.join(cwd, file));
    const manifest = path.posix.join(cwd, 'package.json');
    for (const [, name = ''] of command.matchAll(PACKAGE_SCRIPT)) {
      if (scripts.get(manifest)?.has(name)) continue;
      scripts.set(manifest, new Set(scripts.get(manifest)).add(name));
      follow(scriptIn(earlier(manifest), name), cwd);
    }
  };
  for (const { run, cwd = '' } of checks) follow(run, cwd);

  return ({ path: file, kind, before, after }) => {
    if (kind === 'create') return undefined;
    const [old = '', now = ''] = [before(), after()];
    const script = [...(scripts.get(file) ?? [])].find((name) => doesLess(scriptIn(old, name), scriptIn(now, name)));
    if (script) return `The script "${script}" is one of the checks, and now does less.`;
    if (path.posix.basename(file) === 'Makefile' && started.has(path.posix.join(file, '../make')))
      return doesLess(recipesIn(old), recipesIn(now)) ? 'It runs one of the checks, and now does less.' : undefined;
    if (languageOf(file) && TEST_CASE.test(old) && isTestCode(file)) return undefined;
    if (started.has(file) && (JUDGES.test(path.posix.basename(file)) || isTestCode(file)))
      return mayDropFeatures && onlyAdds(old, now) ? undefined : 'It is one of the checks, and was changed.';
    if (mayDropFeatures || !isTestCode(file)) return undefined;
    const isCode = languageOf(file) !== undefined || OTHER_CODE.test(file);
    const isWeaker = SHELL_SCRIPT.test(file)
      ? !onlyAdds(old, now)
      : isCode && (count(now, ASSERTION) < count(old, ASSERTION) || count(now, WAY_OUT) > count(old, WAY_OUT));
    return isWeaker ? 'This test now asks for less.' : undefined;
  };
}

function scriptIn(manifest: string | undefined, name: string): string {
  const script = member(member(parseJsonc(manifest ?? '').value, 'scripts'), name);
  return typeof script === 'string' ? script : '';
}

function recipesIn(makefile: string): string {
  return makefile.match(/^\t.*/gm)?.join('\n') ?? '';
}

function doesLess(old: string, now: string): boolean {
  const work = (script: string) =>
    script.split(/&&|\|\||[;\n]/).filter((part) => !NO_OPERATION.test(part.trim())).length;
  return work(now) < work(old) || count(now, WAY_OUT) > count(old, WAY_OUT);
}

function onlyAdds(old: string, now: string): boolean {
  const lines = new Set(now.split('\n'));
  return old.split('\n').every((line) => !line || lines.has(line)) && count(now, WAY_OUT) <= count(old, WAY_OUT);
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
