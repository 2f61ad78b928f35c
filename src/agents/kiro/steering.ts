import path from 'node:path';
import { splitGlobList } from '../../project/globs';
import { type FrontMatter, readFrontMatter, textField } from '../formats/front-matter';
import { forFiles, type HarnessFile, ignored, problemIn, type Reading, rewrite } from '../formats/source';

export function readSteering(file: HarnessFile): Reading[] {
  const frontMatter = readFrontMatter(file);
  const inclusion = textField(frontMatter, 'inclusion') ?? 'always';
  if (frontMatter.problem) {
    // Front matter that Kiro does not see is only text, in a file that is then always loaded.
    return [{ applies: 'front matter not read', loaded: true, problems: [frontMatter.problem] }];
  }
  const name = path.basename(file.foundAt, '.md');
  if (inclusion === 'always') return [{ applies: 'always', loaded: true }];
  if (inclusion === 'manual') return [{ applies: `on #${name}`, loaded: true }];
  if (inclusion === 'fileMatch') return [readFileMatch(file, frontMatter)];
  if (inclusion === 'auto') return [readAuto(file, frontMatter, name)];

  const modes = ['always', 'fileMatch', 'auto', 'manual'];
  const meant = modes.find((mode) => mode.toLowerCase() === inclusion.toLowerCase().replace(/[\s_-]/g, ''));
  const repair = meant ? rewrite(file, `Spell it "${meant}"`, frontMatter.withField('inclusion', meant)) : undefined;
  const message = `Kiro knows no inclusion "${inclusion}". It must be one of ${modes.join(', ')}.`;
  return [ignored(problemIn(file, frontMatter.lineOf('inclusion'), message, repair))];
}

function readFileMatch(file: HarnessFile, frontMatter: FrontMatter): Reading {
  const patterns = [frontMatter.fields.fileMatchPattern]
    .flat()
    .filter((pattern) => typeof pattern === 'string')
    .filter((pattern) => pattern.trim());
  const globs = patterns.flatMap(splitGlobList);
  if (globs.length === 0) {
    const message = '"inclusion: fileMatch" needs a "fileMatchPattern", so this is never loaded.';
    return ignored(problemIn(file, frontMatter.lineOf('inclusion'), message));
  }
  const line = frontMatter.lineOf('fileMatchPattern');
  const working = patterns.filter((pattern) => splitGlobList(pattern)[0] === pattern.trim());
  if (working.length < patterns.length) {
    const message = 'Kiro reads a comma-joined pattern as one glob, which matches nothing. It takes a list.';
    const repair = rewrite(file, 'Write the patterns as a list', frontMatter.withField('fileMatchPattern', globs));
    const problem = problemIn(file, line, message, repair);
    return working.length > 0 ? { applies: forFiles(working), loaded: true, problems: [problem] } : ignored(problem);
  }
  const rootOnly = globs.find((glob) => /^\*[^/]*$/.test(glob) && glob !== '**');
  const message = `"${rootOnly}" matches files at the root only. For every folder, write "**/${rootOnly}".`;
  const problems = rootOnly ? [problemIn(file, line, message, undefined, 'info')] : [];
  return { applies: forFiles(globs), loaded: true, problems };
}

function readAuto(file: HarnessFile, frontMatter: FrontMatter, name: string): Reading {
  const missing = ['name', 'description'].filter((key) => !textField(frontMatter, key));
  if (missing.length === 0) return { applies: 'on demand', loaded: true };
  const problems = missing.map((key) => {
    const repair = key === 'name' ? rewrite(file, `Name it "${name}"`, frontMatter.withField(key, name)) : undefined;
    const message = `"inclusion: auto" needs a "${key}", by which Kiro decides when to load this.`;
    return problemIn(file, frontMatter.lineOf('inclusion'), message, repair);
  });
  return ignored(...problems);
}
