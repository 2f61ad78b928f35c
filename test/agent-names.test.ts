import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../scripts/tool-cache';
import { AGENTS } from '../src/agents/agents';

const SOURCE = path.join(REPOSITORY, 'src');
/** Comments may give an agent as a reason, and a command's help shows real arguments. */
const NO_LOGIC = /^\s*(?:\/\/|\/?\*|examples?: |'--[^']*': |'misslog ).*/gm;
const SHARED_FILES = /AGENTS\\*\.md|SKILL\\*\.md|\.mcp\\*\.json/;

/** One id is also a common word, so in lower case it counts only as a value, a folder or one of a pattern's choices. */
function namesIn(code: string): string[] {
  return AGENTS.flatMap(({ id, name }) => {
    const word = id === 'cursor' ? `(?<![\\w)])(?:${name}\\b|[.'|]${id}(?:rules|[-/'|]))|${id.toUpperCase()}_` : id;
    return new RegExp(word, word === id ? 'i' : '').test(code.replace(NO_LOGIC, '')) ? id : [];
  });
}

describe("An agent's name, folder and files", () => {
  const sources = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => ({ file: file.replaceAll(path.sep, '/'), code: readFileSync(path.join(SOURCE, file), 'utf8') }));

  it('are known only to the folders of the agents that read them', () => {
    const own = new RegExp(`^agents/(?:agents\\.ts|(?:${AGENTS.map(({ id }) => id).join('|')})/)`);
    const found = sources.flatMap(({ file, code }) =>
      own.test(file) ? [] : namesIn(code).map((id) => `${file}: ${id}`),
    );
    assert.deepEqual(found, []);
    assert.deepEqual(namesIn("open('.cursor/rules', 'CLAUDE.md'); // x\n// Kiro"), ['claude', 'cursor']);
  });

  // The report's page runs in a browser, and cannot import them.
  it('stay in src/agents where several agents share them', () => {
    const found = sources.filter(
      ({ file, code }) => !/^(?:agents|report\/page)\//.test(file) && SHARED_FILES.test(code.replace(NO_LOGIC, '')),
    );
    assert.deepEqual(
      found.map(({ file }) => file),
      [],
    );
  });
});
