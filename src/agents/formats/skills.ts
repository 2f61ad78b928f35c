import path from 'node:path';
import type { Problem } from '../../project/problem';
import { oneLine } from '../../project/wording';
import { readFrontMatter, textField } from './front-matter';
import { type HarnessFile, ignored, problemIn, type Reading, rename, rewrite, type Source } from './source';

export const MAX_DESCRIPTION = 1024;

export interface SkillRules {
  /** Loads a skill whatever its front matter says. The problems are still reported, as other agents mind them. */
  readonly forgiving?: boolean;
  readonly needsOneLineDescription?: boolean;
}

/** Skills in the shared SKILL.md format, under each of the given folders of a project and of the user. */
export function skillSource(project: readonly string[], user: readonly string[], rules: SkillRules = {}): Source {
  const globs = ['skills/*/[Ss][Kk][Ii][Ll][Ll].md', 'skills/*.md'];
  return {
    kind: 'skill',
    project: project.flatMap((folder) => globs.map((glob) => `${folder}/${glob}`)),
    user: Object.fromEntries(user.map((folder) => [folder, globs])),
    read: (file) => readSkill(file, rules),
  };
}

function readSkill(file: HarnessFile, rules: SkillRules): Reading[] {
  const folder = path.basename(path.dirname(file.foundAt));
  const fileName = path.basename(file.foundAt);
  if (folder === 'skills' && path.basename(path.resolve(file.foundAt, '../..')) !== 'skills') return readLoose(file);
  if (fileName !== 'SKILL.md') {
    const message = `A skill's file must be called SKILL.md, in capitals, so ${fileName} is not loaded.`;
    return [
      { ...ignored(problemIn(file, 1, message, rename(file, 'Rename it to SKILL.md', 'SKILL.md'))), label: folder },
    ];
  }
  const { hiding, minor } = findProblems(file, folder, rules);
  const loaded = hiding.length === 0 || rules.forgiving === true;
  return [{ label: folder, applies: loaded ? 'on demand' : 'never', loaded, problems: [...hiding, ...minor] }];
}

/** Notes and indexes live beside skills too. Only a file that describes itself as a skill was meant as one. */
function readLoose(file: HarnessFile): Reading[] {
  const fileName = path.basename(file.foundAt);
  if (/^(?:readme|index)\.md$/i.test(fileName)) return [];
  const isSkill = fileName === 'SKILL.md' || textField(readFrontMatter(file), 'description');
  if (!isSkill) return [];
  return [ignored(problemIn(file, 1, 'A skill needs a folder of its own, with this file in it as SKILL.md.'))];
}

function findProblems(file: HarnessFile, folder: string, rules: SkillRules): { hiding: Problem[]; minor: Problem[] } {
  const frontMatter = readFrontMatter(file);
  if (frontMatter.problem) return { hiding: [frontMatter.problem], minor: [] };
  const [name, description] = [textField(frontMatter, 'name'), textField(frontMatter, 'description')];
  const at = (key: string, message: string, repair?: Problem['repair']) =>
    problemIn(file, frontMatter.lineOf(key), message, repair);
  // Behind a symlink of another name, the skill is named for the folder that really holds it.
  const realFolder = path.basename(path.dirname(file.path));
  const giveName =
    frontMatter.present && name !== folder
      ? rewrite(file, `Name it "${folder}"`, frontMatter.withField('name', folder))
      : undefined;
  const [hiding, minor]: [Problem[], Problem[]] = [[], []];

  if (!name) hiding.push(at('name', 'This skill has no "name" in its front matter, which most agents need.', giveName));
  else if (name !== folder && name !== realFolder)
    minor.push(at('name', `The name "${name}" must match its folder, "${folder}".`, giveName));

  if (!description) {
    hiding.push(at('description', 'This skill has no "description", so an agent cannot tell when to use it.'));
  } else if (rules.needsOneLineDescription && /^[|>]/.test(frontMatter.sourceOf('description'))) {
    const repair = rewrite(file, 'Write it on one line', frontMatter.withField('description', oneLine(description)));
    hiding.push(at('description', 'A description written as a YAML block hides the skill.', repair));
  } else if (description.length > MAX_DESCRIPTION) {
    minor.push(at('description', `The description has ${description.length} characters, over the limit of 1,024.`));
  }
  return { hiding, minor };
}
