import { appendFileSync, chmodSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { npmPackage } from '../scripts/tool-cache';
import { CLI, Scratch } from '../test/support/scratch';
import { BARE_NODE, compare, type Contender } from './measure';

const MEGABYTES = Number(process.env.MISSLOG_BENCH_MB ?? 300);
const CODE = 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n';

/** Claude Code's lines, in the proportions of real work: most of the bytes are what tools gave back. */
function transcript(session: string, cwd: string, day: number): string {
  const lines: object[] = [];
  const add = (type: string, message: object, more: object = {}) => {
    const timestamp = new Date(Date.UTC(2026, 10, day % 28, 9, 0, lines.length)).toISOString();
    const [uuid, parentUuid] = [lines.length, lines.length - 1].map((index) => `${session}-${index}`);
    lines.push({
      parentUuid,
      isSidechain: false,
      type,
      message,
      uuid,
      timestamp,
      ...more,
      cwd,
      sessionId: session,
      version: '2.1.358',
    });
  };
  for (let turn = 0; turn < 20; turn++) {
    add('user', {
      role: 'user',
      content: turn % 5 === 4 ? `No, the total in part ${turn} is still wrong` : `Add part ${turn} of report ${day}`,
    });
    for (let call = 0; call < 12; call++) {
      const [id, file] = [`${session}-${turn}-${call}`, `${cwd}/src/part-${call}.js`];
      const answer = (content: object) =>
        add(
          'assistant',
          {
            id: `msg_${id}`,
            role: 'assistant',
            model: 'claude-sonnet-4-5',
            content: [content],
            usage: { input_tokens: 10, cache_read_input_tokens: 9000, output_tokens: 200 },
          },
          { requestId: `req_${id}` },
        );
      const [name, input] =
        call % 4 === 3
          ? ['Edit', { file_path: file, old_string: CODE, new_string: CODE.repeat(4) }]
          : call % 4 === 2
            ? ['Bash', { command: 'npm test' }]
            : ['Read', { file_path: file }];
      const output = CODE.repeat(call % 4 < 2 ? 80 : 20);
      answer({ type: 'text', text: 'I will look at how the total is worked out, and then change it.' });
      answer({ type: 'tool_use', id: `toolu_${id}`, name, input });
      add(
        'user',
        { role: 'user', content: [{ tool_use_id: `toolu_${id}`, type: 'tool_result', content: output }] },
        { toolUseResult: { stdout: output } },
      );
    }
  }
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

export async function sessions(): Promise<void> {
  // The native programs, without their launchers in Node.
  const platform = `${process.platform}-${process.arch}`;
  const ccusage = path.join(await npmPackage(`@ccusage/ccusage-${platform}`, '20.0.24'), 'bin/ccusage');
  const tokscaleName = `@tokscale/cli-${platform}${process.platform === 'linux' ? '-gnu' : ''}`;
  const tokscale = path.join(await npmPackage(tokscaleName, '4.17.0'), 'bin/tokscale');
  for (const program of [ccusage, tokscale]) chmodSync(program, 0o755);
  const scratch = Scratch.repository();
  scratch.env.TOKSCALE_PRICING_CACHE_ONLY = '1';
  const folder = scratch.path(`~/.claude/projects/${scratch.root.replace(/[^a-z\d]/gi, '-')}`);
  mkdirSync(folder, { recursive: true });
  for (let [count, bytes] = [0, 0]; bytes < MEGABYTES * 2 ** 20; count++) {
    const id = `00000000-0000-4000-8000-${String(count).padStart(12, '0')}`;
    const text = transcript(id, scratch.root, count);
    appendFileSync(path.join(folder, `${id}.jsonl`), text);
    bytes += text.length;
  }

  const ours = (name: string, expect: RegExp, ...flags: string[]): Contender => ({
    name: `Misslog, ${name}`,
    command: [process.execPath, ...flags, CLI, name, '--json'],
    expect,
  });
  const forget = () => rmSync(scratch.path('.git/misslog'), { recursive: true, force: true });
  compare(
    `First index of ${MEGABYTES} MB of transcripts`,
    scratch,
    [
      { ...ours('sessions', /"toolCalls": 240/), prepare: forget },
      {
        name: 'ccusage 20.0.24',
        command: [ccusage, 'claude', 'daily', '--json', '--offline'],
        expect: /"outputTokens": ?[1-9]/,
      },
    ],
    5,
  );
  forget();
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const { stderr } = await scratch.run(process.execPath, ['--import', report, CLI, 'sessions']);
  console.log(`  Peak memory: ${Math.round(Number(stderr) / 1024)} MB`);

  compare(
    'Later queries',
    scratch,
    [
      ours('sessions', /"toolCalls": 240/),
      ours('inbox', /still wrong/),
      ours('list', /"items"/),
      {
        name: 'tokscale 4.17.0, with its cache',
        command: [tokscale, 'models', '--json', '-c', 'claude', '--no-spinner'],
        expect: /sonnet/,
      },
      BARE_NODE,
    ],
    10,
  );
}
