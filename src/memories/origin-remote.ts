import path from 'node:path';
import { askGit } from '../project/git';
import { orNothing } from '../project/or-nothing';
import type { Project } from '../project/project';
import { readText } from '../project/text-file';

/** Git follows includes and `insteadOf`. Where it may not run, the clone's own config stands in. */
export async function originRemote(project: Project): Promise<string | undefined> {
  const { gitDir } = project;
  if (!gitDir) return undefined;
  const answer = await askGit(project, ['remote', 'get-url', 'origin']);
  if (answer) return answer.trim();
  const config = orNothing(() => readText(path.join(gitDir, 'config'))) ?? '';
  const section = /^\s*\[remote\s+"origin"\]([^]*?)(?:^\s*\[|$(?![^]))/im.exec(config)?.[1] ?? '';
  return /^\s*url\s*=\s*"?([^"\s]+)/im.exec(section)?.[1];
}
