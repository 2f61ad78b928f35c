// The built-in guard. It has no config, since an agent could edit that.
import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import type { Effects, FileChange } from '../effects/effects';
import type { Finding } from '../project/finding';
import { parseJson } from '../project/json';
import { isRecord } from '../project/jsonc';
import { displayPath, realPath } from '../project/paths';
import { misslogHome, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { resolveWord, type ShellCommand } from '../shell/commands';
import { hasFlag, readArguments } from '../shell/options';

export const CONSENT_GUARD = 'misslog-consent';

const PERSONS_COMMANDS = [
  'init',
  'accept',
  'approve',
  'reject',
  'decide',
  'example',
  'repair',
  'allow',
  'pause',
  'resume',
  'forget',
  'undo',
  'uninstall',
  'try-without',
  'put-back',
  'leave-out',
  'memory release',
  'memory review',
  'memory restore',
  'memory delete',
  'eval grade',
];

export function consentWatches(project: Project): string[] {
  return [...ownFiles(project), ...hookFiles(project).map(({ file }) => file)];
}

export function judgeConsent(project: Project, { commands, changes }: Effects): Finding[] {
  const found = { source: CONSENT_GUARD, line: null, fix: 'Tell the user what you need, and let them do it.' };
  const calls = commands.flatMap((command) => personsCommand(command) ?? []);
  const disarms = changes.length > 0 ? disarming(project) : () => false;
  const edits = changes.filter(disarms);
  return [
    ...calls.map((name) => ({ ...found, path: null, message: `Only a person may run \`misslog ${name}\`.` })),
    ...edits.map((change) => {
      const shown = displayPath(project.root, path.resolve(project.root, change.path));
      return { ...found, path: shown, message: `This would change Misslog's own hooks or state, in ${shown}.` };
    }),
  ];
}

function personsCommand(command: ShellCommand): string | undefined {
  const { flags, operands } = readArguments(command.args);
  const words = [command.executable, ...operands];
  const position = /^(?:node|bun|pnpm|yarn)$/.test(command.program) ? 1 : 0;
  const [script, first, second] = words.slice(position);
  // With no item, `try-without` only shows what is off.
  const forms = first?.value === 'try-without' && !second ? [] : [first?.value, `${first?.value} ${second?.value}`];
  // Whatever the command, `--yes` is a person's consent.
  const name =
    PERSONS_COMMANDS.find((each) => forms.includes(each)) ?? (hasFlag(flags, '-y', '--yes') ? '--yes' : undefined);
  if (!script || !name || hasFlag(flags, '-h', '--help')) return undefined;
  const isOurs =
    /(?:^|\/)misslog(?:@[^/]*|\.cmd)?$/.test(script.value) || isOurScript(resolveWord(script, command.cwd));
  return isOurs ? name : undefined;
}

function isOurScript(file: string | undefined): boolean {
  if (file === undefined || path.basename(realPath(file)) !== 'cli.js') return false;
  const manifest = parseJson(readText(path.resolve(realPath(file), '../../package.json')) ?? '');
  return isRecord(manifest) && manifest.name === 'misslog';
}

function disarming(project: Project): (change: FileChange) => boolean {
  const [own, hooks] = [ownFiles(project), hookFiles(project)];
  const switchesOff = (text = '') => /"disableAllHooks"\s*:\s*true/.test(text);
  return ({ path: name, before, after }) => {
    const file = path.resolve(project.root, name);
    if (own.some((each) => file === each || file.startsWith(each + path.sep))) return true;
    const dialect = hooks.find((hookFile) => hookFile.file === file)?.dialect;
    const isSettings =
      dialect !== undefined ||
      (name.startsWith('../') && AGENTS.some((agent) => path.dirname(file) === realPath(agent.homeFolder())));
    if (isSettings && switchesOff(after()) && !switchesOff(before())) return true;
    // The rest of a settings file is the agent's to edit, as long as it shows what the file becomes.
    return dialect !== undefined && dialect.runsOurHooks(before() ?? '') && !dialect.runsOurHooks(after() ?? '');
  };
}

function ownFiles({ root, cloneState, worktreeState }: Project): string[] {
  const launchers = [LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH].map((file) => path.join(root, file));
  return [cloneState, worktreeState, path.join(realPath(misslogHome()), 'runtime'), ...launchers];
}

function hookFiles({ root }: Project) {
  return AGENTS.flatMap(({ hooks: dialect }) =>
    dialect ? Object.values(dialect.files).map((file) => ({ file: path.join(root, file), dialect })) : [],
  );
}
