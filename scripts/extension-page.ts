// The README as the editor's Extensions page shows it, where a relative address leads nowhere.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const { repository, vsce } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  repository?: unknown;
  vsce: { readmePath: string };
};
const readme = readFileSync('README.md', 'utf8');

// With a repository, vsce makes each address absolute. Without one, a picture goes and a link leaves its text.
const withoutRelative = readme
  .replace(/!\[[^\]]*\]\((?!\w+:)[^)]*\)\n*/g, '')
  .replace(/\[([^\]]*)\]\((?!\w+:|#)[^)]*\)/g, '$1');

mkdirSync(path.dirname(vsce.readmePath), { recursive: true });
writeFileSync(vsce.readmePath, repository ? readme : withoutRelative);
