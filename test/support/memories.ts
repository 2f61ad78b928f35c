import type { Scratch } from './scratch';

/** Writes a memory as Claude Code does, and gives its path. */
export function claudeMemory(scratch: Scratch, name: string, text: string): string {
  const file = `~/.claude/projects/${scratch.root.replace(/[^a-z\d]/gi, '-')}/memory/${name}.md`;
  scratch.write({ [file]: `---\nname: ${name}\ndescription: About ${name}\ntype: project\n---\n\n${text}\n` });
  return file;
}
