import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../agents/agents';
import { BASE_FOLDERS, type Carried, fromHome, inBaseFolder } from '../agents/formats/carried';
import { entryAt, isFolder } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { misslogHome } from '../project/project';
import type { RunFolder } from './run-folder';
import { lendTokens } from './tokens';

/** What version managers and toolchains look for in the home. */
const TOOLCHAINS = `
  .asdf .tool-versions .volta .nvm .nodenv .fnm .bun .deno .pyenv .rbenv .rvm .gem .rustup .cargo/bin .cargo/registry
  .cargo/git go/pkg/mod .goenv .sdkman .jenv .m2/repository .nuget/packages .local/bin .local/lib
  Library/Caches/ms-playwright`;
const TOOLCHAINS_IN_BASE_FOLDERS = {
  XDG_CONFIG_HOME: ['mise'],
  XDG_DATA_HOME: ['mise', 'fnm', 'uv/python'],
  XDG_CACHE_HOME: ['node/corepack', 'ms-playwright'],
} as const;

/** They lead a shell to the person's own settings. */
const PERSONAL = ['ZDOTDIR', 'BASH_ENV', 'ENV'];

export interface CleanHome {
  readonly env: NodeJS.ProcessEnv;
  /** The person's stores of tokens, which the run has to be able to write. */
  readonly shared: readonly string[];
  readonly leftBehind?: string;
}

/** Fills a run's home with what was carried, the toolchains and the hooks' runtime. */
export async function withCleanHome<Value>(
  folder: RunFolder,
  carried: readonly Carried[],
  work: (home: CleanHome) => Promise<Value>,
): Promise<Value> {
  const all = [...carried, basics()];
  const placeFor = (name: string) => {
    const file = path.join(folder.home, name);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    return file;
  };
  for (const [name, content] of all.flatMap(({ files = {} }) => Object.entries(files))) {
    if (content !== null) writeFileSync(placeFor(name), content, { mode: 0o600 });
  }
  const env = {
    ...(await variablesOf(folder)),
    ...Object.fromEntries(all.flatMap((each) => Object.entries(each.env ?? {}))),
  };
  const loans = all
    .flatMap(({ tokens = {} }) => Object.entries(tokens))
    .filter(([, { file }]) => existsSync(file))
    .map(([name, tokens]) => lendTokens(tokens, placeFor(name)));
  try {
    for (const [name, target] of all.flatMap(({ links, shared }) => Object.entries({ ...links, ...shared }))) {
      if (existsSync(target) && !entryAt(path.join(folder.home, name))) link(target, placeFor(name));
    }
    const shared = all.flatMap((each) => Object.values(each.shared ?? {}));
    return await work({ env, shared, leftBehind: all.find((each) => each.leftBehind)?.leftBehind });
  } finally {
    for (const end of loans) end();
  }
}

function basics(): Carried {
  const inBaseFolders = Object.entries(TOOLCHAINS_IN_BASE_FOLDERS).flatMap(([variable, names]) =>
    names.map((name) => inBaseFolder(variable as keyof typeof BASE_FOLDERS, name)),
  );
  return {
    files: { '.gitconfig': '[user]\n\tname = Misslog\n\temail = misslog@localhost\n' },
    links: {
      // The rest of that folder is the person's own scope.
      '.misslog/runtime': path.join(misslogHome(), 'runtime'),
      ...fromHome(...TOOLCHAINS.trim().split(/\s+/)),
      ...Object.fromEntries(inBaseFolders),
    },
  };
}

/** Windows lets everyone link a folder, and few link a file. */
function link(target: string, file: string): void {
  if (isFolder(target)) symlinkSync(target, file, 'junction');
  else orNothing(() => symlinkSync(target, file));
}

async function variablesOf({ home, temp }: RunFolder): Promise<NodeJS.ProcessEnv> {
  const ofAgents = await Promise.all(AGENTS.map(async (agent) => (await agent.headless()).carrier.variables));
  const baseFolders = Object.entries(BASE_FOLDERS).filter(([name]) => process.env[name] !== undefined);
  return {
    ...Object.fromEntries([...PERSONAL, ...ofAgents.flat()].map((name) => [name, undefined])),
    ...Object.fromEntries(baseFolders.map(([name, usual]) => [name, path.join(home, usual)])),
    ...{ HOME: home, USERPROFILE: home, MISSLOG_HOME: path.join(home, '.misslog') },
    ...{ TMPDIR: temp, TMP: temp, TEMP: temp },
  };
}
