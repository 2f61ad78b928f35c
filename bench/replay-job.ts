// The two sides of the replay benchmark, which bundles this file. Usage: parse FOLDER… | replay GUARDS_AS_JSON
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'unbash';
import { guardSchema } from '../src/guards/schema';
import { findProject } from '../src/project/project';
import { replay } from '../src/replay/replay';
import { openIndex } from '../src/sessions/read-sessions';

interface Line {
  readonly message?: { readonly content: readonly { readonly input?: { readonly command?: string } }[] };
  readonly payload?: { readonly arguments?: string };
}

function parseAll(folders: readonly string[]): void {
  let scripts = 0;
  for (const file of folders.flatMap((folder) => readdirSync(folder).map((name) => path.join(folder, name)))) {
    for (const line of readFileSync(file, 'utf8').trimEnd().split('\n')) {
      const { message, payload } = JSON.parse(line) as Line;
      const script = payload?.arguments
        ? (JSON.parse(payload.arguments) as { cmd: string }).cmd
        : message?.content[0]?.input?.command;
      if (script && parse(script).commands.length > 0) scripts++;
    }
  }
  console.log(`${scripts} scripts`);
}

async function replayAll(drafts: readonly unknown[]): Promise<void> {
  const project = findProject('.');
  const guards = drafts.map((draft) => ['draft', guardSchema.parse(draft)] as const);
  for (const { calls, catches, unseen } of await replay(project, await openIndex(project), guards)) {
    console.log(`${calls} calls, ${catches.length} catches, ${unseen} unseen`);
  }
}

const [job, ...rest] = process.argv.slice(2);
if (job === 'parse') parseAll(rest);
else void replayAll(JSON.parse(rest[0] ?? '[]') as unknown[]);
