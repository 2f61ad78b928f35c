import path from 'node:path';
import type { Agent } from '../agents/formats/agent';
import { LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH } from '../agents/formats/hook-dialect';
import type { Config } from '../config/read-config';
import { isFile } from '../project/file-kind';
import { parseJsonc } from '../project/jsonc';
import { displayPath } from '../project/paths';
import { CONFIG_PATH, type Project } from '../project/project';
import { readText } from '../project/text-file';
import { listed } from '../project/wording';
import { isNewer, runtimeFolder, runtimeVersion } from '../setup/runtime';
import { type Fault, SET_UP_AGAIN } from './fault';

/** What every agent's hooks rest on: the config, the launchers and this machine's runtime. */
export function installationFaults({ root }: Project, config: Config): Fault[] {
  if (!config.exists) return [{ message: 'Misslog is not set up here.', ...SET_UP_AGAIN }];
  const flaw = config.problems.find(({ severity }) => severity === 'error');
  const missing = [LAUNCHER_PATH, POWERSHELL_LAUNCHER_PATH].filter((file) => !isFile(path.join(root, file)));
  const faults: Fault[] = [];
  if (flaw) {
    const mend = 'Mend it. Until then, what you last accepted applies.';
    faults.push({ message: `${CONFIG_PATH}:${flaw.line}: ${flaw.message}`, mend });
  }
  if (missing.length > 0) faults.push({ message: `This checkout lacks ${listed(missing)}.`, ...SET_UP_AGAIN });
  if (!isFile(path.join(runtimeFolder(), 'version'))) {
    faults.push({
      message: `This machine has no hook runtime in ${displayPath(root, runtimeFolder())}, so every call passes.`,
      mend: 'Run "misslog accept", or open the project with the extension.',
      remedy: 'accept',
    });
  }
  return faults;
}

/** Each command upgrades the runtime, so an old one could not be replaced. */
export function oldRuntimeFaults({ root }: Project, version: string): Fault[] {
  const installed = runtimeVersion() ?? version;
  if (!isNewer(version, installed)) return [];
  const mend = `Make ${displayPath(root, runtimeFolder())} writable, then run "misslog accept".`;
  return [{ message: `The hooks still run Misslog ${installed}, and this is ${version}.`, mend }];
}

/** Tells entries that set-up can put back from a file that the person has to mend first. */
export function missingHooksFault({ root }: Project, { id, hooks }: Agent): Fault {
  if (!hooks) return { message: 'Misslog has no hooks for it.', mend: `Take "${id}" out of "agents" in the config.` };
  const file = hooks.files.shared;
  try {
    const text = readText(path.join(root, file));
    if (!parseJsonc(text ?? '').syntaxError && hooks.runsOurHooks(hooks.install(text))) {
      return { message: `Our hooks are missing from ${file}, or have been changed.`, ...SET_UP_AGAIN };
    }
  } catch {
    // What cannot be read, or has another shape, is the person's to mend as well.
  }
  return {
    message: `It runs none of our hooks from ${file}, which is broken or switches hooks off.`,
    mend: 'Mend that file ("misslog list" shows its problems), then run "misslog init".',
  };
}
