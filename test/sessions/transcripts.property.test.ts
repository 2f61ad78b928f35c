import assert from 'node:assert/strict';
import fc from 'fast-check';
import { agentById } from '../../src/agents/agents';
import { fieldsOf } from '../../src/agents/formats/payload';
import { callStep } from '../../src/agents/formats/transcript-text';
import { emptyDigest, totalUsage } from '../../src/sessions/digest';
import { stepsDocument } from '../../src/sessions/document';
import { fold } from '../../src/sessions/fold';
import { isDigest } from '../../src/sessions/stored-shapes';
import { floodsOf } from '../support/saved-texts';

const timestamp = '2027-01-04T10:00:00Z';
const WRITE = { file_path: 'a.ts', path: 'a.ts', content: 'export const a = 1;', text: 'b', command: 'cat a.md' };
const each = (key: string, type: string, ...parts: object[]) => parts.map((part) => ({ type, timestamp, [key]: part }));
const GEMINI = [
  { id: '1', type: 'user', timestamp, content: [{ text: 'Go' }] },
  {
    id: '2',
    type: 'gemini',
    content: 'Done',
    tokens: { input: 1 },
    toolCalls: [{ name: 'write_file', args: WRITE, status: 'error' }],
  },
];

/** For each format of each agent, in its order, a session in brief. */
const SESSIONS: Record<string, object[][]> = {
  claude: [
    [
      ...each(
        'message',
        'user',
        { content: 'Go' },
        { content: [{ type: 'tool_result', content: 'No', is_error: true }] },
      ),
      ...each('message', 'assistant', {
        id: 'm',
        usage: { input_tokens: 1 },
        content: [{ type: 'tool_use', name: 'Write', input: WRITE }],
      }),
      ...each(
        'attachment',
        'attachment',
        { type: 'instructions', files: [WRITE] },
        { type: 'hook_success', durationMs: 1 },
      ),
    ],
  ],
  codex: [
    [
      ...each('payload', 'session_meta', { cwd: '/app', git: { branch: 'main' } }),
      ...each(
        'payload',
        'event_msg',
        { type: 'user_message', message: 'Go' },
        { type: 'patch_apply_end', changes: { 'a.ts': { type: 'add', content: 'a' } } },
      ),
      ...each(
        'payload',
        'response_item',
        { type: 'function_call', name: 'shell', arguments: WRITE },
        { type: 'function_call_output', output: 'Exit code: 1' },
      ),
    ],
  ],
  gemini: [GEMINI, [{ messages: GEMINI }]],
  copilot: [
    [
      ...each('data', 'user.message', { content: 'Go' }),
      ...each('data', 'tool.execution_start', { toolName: 'create', arguments: WRITE }),
      ...each('data', 'hook.end', { hookType: 'agentStop', output: { decision: 'block', reason: 'No' } }),
      ...each('data', 'session.shutdown', { totalNanoAiu: 5, modelMetrics: { a: { usage: { inputTokens: 1 } } } }),
    ],
    [
      { kind: 0, v: { requests: [{ message: 'Go', timestamp: 1, promptTokens: 1, modelState: { completedAt: 2 } }] } },
      { kind: 2, k: ['requests', 0, 'response'], v: [{ value: 'Done' }, { kind: 'textEditGroup', uri: WRITE }] },
    ],
  ],
  kiro: [
    each(
      'payload',
      'record',
      { type: 'user', content: 'Go' },
      { type: 'tool_call', toolName: 'fs_write', args: WRITE },
      { type: 'session_start', documents: ['a'] },
    ),
    [
      { kind: 'Prompt', data: { content: [{ kind: 'text', data: 'Go' }], meta: { timestamp: 1 } } },
      { kind: 'ToolResults', data: { content: [{ kind: 'toolResult', data: { content: [{ data: {} }] } }] } },
    ],
  ],
  cursor: [
    [
      { role: 'user', message: { content: '<user_query>Go</user_query>' } },
      { role: 'assistant', message: { content: [{ type: 'tool_use', name: 'Write', input: WRITE }] } },
    ],
  ],
};

/** The value, with any of its parts replaced by another kind of value. */
function altered(value: unknown): fc.Arbitrary<unknown> {
  const other = fc.constantFrom<unknown>(
    null,
    '',
    '__proto__',
    '\n# A\n',
    -1,
    1e300,
    true,
    [],
    [null],
    {},
    { toString: 1 },
  );
  const same = Array.isArray(value)
    ? fc.tuple(...value.map(altered))
    : typeof value === 'object' && value
      ? fc.record(Object.fromEntries(Object.entries(value).map(([key, member]) => [key, altered(member)])))
      : fc.constant(value);
  return fc.oneof({ arbitrary: same, weight: 9 }, { arbitrary: other, weight: 1 });
}

describe('a transcript of any shape', () => {
  for (const [agent, sessions] of Object.entries(SESSIONS)) {
    for (const [position, session] of sessions.entries()) {
      it(`gives a digest that can be stored and read again, for format ${position} of ${agent}`, async () => {
        const format = (await agentById(agent)?.transcripts())?.formats[position];
        assert.ok(format);
        const digestOf = (records: readonly unknown[]) => {
          const digest = emptyDigest({ agent, format: position, file: '/a', root: '/app', cwd: '/app', id: 'a' });
          const steps =
            'read' in format
              ? records.flatMap((record) => format.read(fieldsOf(record), digest.memory))
              : format.readWhole(records.map((record) => JSON.stringify(record)).join('\n'));
          for (const step of steps) fold(digest, step, 1);
          digest.summary.usage = totalUsage(Object.values(digest.usageByKey));
          assert.deepEqual(stepsDocument('Run', steps, '/app').match(/^#.*/gm), ['# Run']);
          return digest;
        };
        assert.equal(digestOf(session).summary.prompts, 1);
        fc.assert(
          fc.property(fc.tuple(...session.map(altered)), (records) =>
            isDigest(JSON.parse(JSON.stringify(digestOf(records)))),
          ),
          { numRuns: 100 },
        );
      });
    }
  }

  it('is searched for an opened file in one pass', () => {
    for (const flood of floodsOf('\n')) {
      const step = callStep({ id: '', tool: '', input: {}, action: { kind: 'shell', script: `${flood}; cat a.md` } });
      assert.equal(step.type === 'call' && step.reads, 'a.md');
    }
  });
});
