import path from 'node:path';
import { npmPackage } from '../scripts/tool-cache';
import { claudeMemory } from '../test/support/memories';
import { CLI, Scratch } from '../test/support/scratch';
import { BARE_NODE, compare, type Contender } from './measure';

const PROSE = 'Keep each function small, and name it for what it does. Run the tests before you stop.\n'.repeat(30);

export async function listing(): Promise<void> {
  const peer = await npmPackage('claude-code-lint', '0.5.0');
  for (const count of [10, 500]) {
    const files = Array.from({ length: count / 2 }, (_, index): [string, string][] => [
      [`.claude/rules/rule-${index}.md`, `---\npaths:\n  - "src/part-${index}/**"\n---\n# Rule\n\n${PROSE}`],
      [
        `.claude/skills/skill-${index}/SKILL.md`,
        `---\nname: skill-${index}\ndescription: Use for job ${index}\n---\n${PROSE}`,
      ],
    ]);
    compare(
      `List and lint ${count} rule and skill files`,
      Scratch.repository(Object.fromEntries(files.flat())),
      [
        { name: 'Misslog', command: [process.execPath, CLI, 'list'], expect: new RegExp(`${count} items`) },
        {
          name: 'claude-code-lint 0.5.0',
          command: [process.execPath, path.join(peer, '../.bin/claudelint')],
          expect: /Checked \d+ file/,
        },
        BARE_NODE,
      ],
      10,
    );
  }
}

export function logging(): void {
  for (const count of [10, 5000]) {
    const rows = Array.from(
      { length: count },
      (_, index) => `| ${index + 1} | Task | Broke part ${index} again | 1 | |\n`,
    );
    const log = {
      'docs/failure-log.md': `| # | Request | What happened | Times | Fix direction |\n|-|-|-|-|-|\n${rows.join('')}`,
    };
    const scratch = Scratch.repository(log);
    compare(
      `Log a miss in a log of ${count} rows`,
      scratch,
      [
        {
          name: 'Misslog',
          command: [process.execPath, CLI, 'log', 'Renamed a file'],
          expect: /Logged/,
          prepare: () => scratch.write(log),
        },
        BARE_NODE,
      ],
      10,
    );
  }
}

export function proposing(): void {
  const misses = [
    'Deleted src/part-%/a.ts',
    'Forgot to close file %',
    'Said done with test % failing',
    'Ran `git tag v%`',
  ];
  for (const count of [5, 500]) {
    const each = (text: (index: number) => string) => Array.from({ length: count }, (_, index) => text(index));
    const rows = each(
      (index) => `| ${index + 1} | | ${misses[index % misses.length]?.replace('%', String(index))} | 2 | |`,
    );
    const rules = each((index) =>
      index % 10 ? `- Name part ${index} for its job.` : `- Never edit \`src/part-${index + 1}\`.`,
    );
    const scratch = Scratch.repository({
      ...Object.fromEntries(each((index) => `src/part-${index}/a.ts`).map((file) => [file, ''])),
      'docs/failure-log.md': ['| # | Request | What happened | Times | Fix direction |', '|-|-|-|-|-|', ...rows].join(
        '\n',
      ),
      'AGENTS.md': rules.join('\n'),
      '.misslog/config.json': { agents: ['kiro', 'claude'] },
    });
    const run = (name: string, expect: RegExp): Contender => ({
      name: `misslog ${name}`,
      command: [process.execPath, CLI, name],
      expect,
    });
    compare(
      `Propose for ${count} repeated misses and ${count} written rules`,
      scratch,
      [run('propose', /misslog approve/), run('list', /item/), BARE_NODE],
      5,
    );
  }
}

export function listingMemories(): void {
  for (const count of [500, 5000]) {
    const parts = Array.from({ length: count }, (_, index) => index);
    const scratch = Scratch.repository({
      ...Object.fromEntries(parts.map((index) => [`pkg/m${index}/index.ts`, `export function openPart${index}() {}`])),
      'AGENTS.md': '- Use pnpm.\n',
    });
    for (const index of parts)
      claudeMemory(
        scratch,
        `part-${index}`,
        `Start at \`openPart${index}\` in m${index}/index.ts, and end in gone${index}/index.ts.`,
      );
    const listed: Contender = {
      name: 'Misslog',
      command: [process.execPath, CLI, 'memory', 'list'],
      expect: new RegExp(`${count} to review`),
    };
    compare(`List and flag ${count} memories, beside as many files`, scratch, [listed, BARE_NODE], 3);
  }
}
