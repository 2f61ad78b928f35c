// What the person should know before paying, and again beside the result.
import { agentById } from '../../agents/agents';
import type { ToolSet } from '../../agents/formats/headless';
import { parseConfig } from '../../config/read-config';
import { CONFIG_PATH } from '../../project/project';
import { someOf } from '../../project/wording';
import type { SandboxName, Worker } from '../../runners/worker';
import { type Files, textIn } from '../arms/files';
import type { FilledArm } from '../arms/make-arms';
import { hasOurHooks } from '../arms/our-hooks';
import type { Snapshot } from '../arms/snapshot';
import type { Task } from '../tasks/task';

interface Facts {
  readonly snapshot: Snapshot;
  readonly arms: readonly FilledArm[];
  readonly tasks: readonly Task[];
  readonly worker: Worker;
  readonly sandbox: SandboxName;
  readonly tools: ToolSet;
}

export function notesOn({ snapshot, arms, tasks, worker, sandbox, tools }: Facts): string[] {
  const isCommand = !agentById(worker.id);
  const code = [...snapshot.uncommitted.keys()].filter((name) => !arms.some(({ files }) => files.has(name)));
  const unenforced = isCommand ? [] : arms.filter(({ files }) => hasRules(files) && !hasOurHooks(files, worker.id));
  return [
    unenforced.length > 0 &&
      `The guards and checks of ${someOf(unenforced.map(({ name }) => `"${name}"`))} do nothing, as Misslog's hooks for ${worker.name} are not set up there.`,
    ...tasks.flatMap((task) => onOverlap(task, arms)),
    snapshot.personal.length > 0 &&
      `No trial gets ${someOf(snapshot.personal)}, as personal and ignored files stay out.`,
    code.length > 0 &&
      tasks.some(({ base }) => base === undefined) &&
      `Tasks without a base start with the uncommitted changes to ${someOf(code)}.`,
    isCommand && "A command's hooks and tool calls cannot be seen, so nothing shows that it followed the harness.",
    sandbox === 'none' &&
      tools === 'all' &&
      'There is no sandbox, so nothing keeps the agent from reading or changing files outside its copy.',
    isCommand &&
      sandbox !== 'none' &&
      'The command is in a sandbox, so what it writes outside its copy is refused or thrown away. --no-sandbox lifts that.',
    sandbox === 'agent' && "Only the agent's tools are in a sandbox. Hooks and graders run outside it.",
  ].filter((note) => note !== false);
}

function onOverlap({ name, solution }: Task, [arm]: readonly FilledArm[]): string[] {
  const changed = solution?.toString().match(/(?<=^\+\+\+ b\/)[^\t\r\n]+/gm) ?? [];
  const shared = changed.filter((file) => arm?.files.has(file));
  return shared.length > 0
    ? [`The answer to ${name} changes ${someOf(shared)}, which comes with each arm's harness and may hold it already.`]
    : [];
}

function hasRules(files: Files): boolean {
  const { guards, checks } = parseConfig(textIn(files, CONFIG_PATH));
  return guards.size + checks.size > 0;
}
