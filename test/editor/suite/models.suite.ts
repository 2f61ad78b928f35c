import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { editorRunners } from '../../../src/editor/commands/editor-models';
import type { Question } from '../../../src/runners/runner';
import { eventually } from '../../support/eventually';

type Respond = (say: (text: string) => void, text: string) => unknown;

/** Newer than the oldest editor that we support, and than its types. */
const { registerLanguageModelChatProvider: register } = vscode.lm as {
  registerLanguageModelChatProvider?: (vendor: string, provider: object) => vscode.Disposable;
};

describe("the editor's models", () => {
  it('are none without a provider', async () => {
    assert.deepEqual(await editorRunners(), []);
  });
});

if (register) {
  describe("a provider of the editor's models", () => {
    let respond: Respond;
    let registration: vscode.Disposable;

    const ask = async (script: Respond, question: Partial<Question> = {}) => {
      respond = script;
      const runner = await eventually(async () => (await editorRunners())[0] ?? assert.fail('No model is listed.'));
      return runner.ask({ prompt: 'Which route?', ...question });
    };

    before(() => {
      const limits = { maxInputTokens: 9000, maxOutputTokens: 9000 };
      registration = register('scripted', {
        provideLanguageModelChatInformation: () => [
          { id: 'one', name: 'One', family: 'one', version: '1', capabilities: {}, ...limits },
        ],
        provideTokenCount: () => 1,
        async provideLanguageModelChatResponse(
          _model: unknown,
          messages: { content: vscode.LanguageModelTextPart[] }[],
          _options: unknown,
          progress: vscode.Progress<vscode.LanguageModelTextPart>,
        ) {
          const text = messages.flatMap(({ content }) => content.map(({ value }) => value)).join('');
          await respond((piece) => progress.report(new vscode.LanguageModelTextPart(piece)), text);
        },
      });
    });

    after(() => void registration.dispose());

    it('gets the prompt with the schema, and its pieces are put together', async () => {
      const answer = await ask((say, text) => ['You said: ', text].forEach(say), { schema: { type: 'object' } });
      assert.match(answer, /^You said: Which route\?\n\n.*\n\{"type":"object"\}$/);
      assert.deepEqual(
        (await editorRunners()).map(({ id, name }) => [id, name]),
        [['editor:scripted/one', 'One (scripted)']],
      );
    });

    const FAILURES: [Error, string][] = [
      [vscode.LanguageModelError.NoPermissions(), 'The editor has not allowed Misslog to use One (scripted).'],
      [vscode.LanguageModelError.NotFound(), 'The editor no longer offers One (scripted).'],
      [
        vscode.LanguageModelError.Blocked(),
        'One (scripted) is blocked for now, which usually means that its quota is used up.',
      ],
      [new Error('Too long'), 'One (scripted) failed: Too long.'],
    ];
    for (const [error, message] of FAILURES) {
      it(`may fail with: ${message}`, () =>
        assert.rejects(
          ask(() => Promise.reject(error)),
          { message },
        ));
    }

    it('may give nothing, or too much', async () => {
      await assert.rejects(
        ask(() => undefined),
        /gave an empty answer/,
      );
      await assert.rejects(
        ask((say) => say('x'.repeat(4_000_001))),
        /was stopped after it had sent/,
      );
    });

    it('is not waited for after a cancellation or a timeout', async () => {
      const controller = new AbortController();
      const never = new Promise(() => undefined);
      const cancelling = () => {
        controller.abort();
        return never;
      };
      await assert.rejects(ask(cancelling, { signal: controller.signal }), /question to One .* was cancelled/);
      await assert.rejects(
        ask(() => never, { timeoutMs: 50 }),
        /did not answer within 0.05 s/,
      );
    });
  });
}
