import * as vscode from 'vscode';
import { messageOf, MisslogError } from '../../project/errors';
import { boundedRunner, failure } from '../../runners/bounded-runner';
import type { Call } from '../../runners/limits';
import { type Runner, textToSend } from '../../runners/runner';

const JUSTIFICATION = 'Misslog asks a model only when you tell it to, and shows you the text first.';

/** The models of the editor's language model API, which some editors leave out or leave empty. */
export async function editorRunners(): Promise<Runner[]> {
  if (!vscode.workspace.isTrusted) return [];
  try {
    return (await vscode.lm.selectChatModels()).map(runnerOf);
  } catch {
    return [];
  }
}

function runnerOf(model: vscode.LanguageModelChat): Runner {
  const name = `${model.name} (${model.vendor})`;
  const destination = `the editor's model provider "${model.vendor}"`;
  return boundedRunner({ id: `editor:${model.vendor}/${model.id}`, name, destination }, (question, call) => {
    const source = new vscode.CancellationTokenSource();
    return new Promise<string>((resolve, reject) => {
      // The token does not reach a provider that has begun to answer, so nothing waits for it to.
      call.signal.addEventListener('abort', () => {
        source.cancel();
        resolve('');
      });
      answerOf(model, textToSend(question), source.token, call).then(resolve, (error: unknown) =>
        reject(explained(name, error)),
      );
    }).finally(() => source.dispose());
  });
}

async function answerOf(model: vscode.LanguageModelChat, text: string, token: vscode.CancellationToken, call: Call) {
  const messages = [vscode.LanguageModelChatMessage.User(text)];
  const response = await model.sendRequest(messages, { justification: JUSTIFICATION }, token);
  let answer = '';
  for await (const piece of response.text) {
    if (call.signal.aborted) break;
    answer += call.counted(piece);
  }
  return answer;
}

function explained(name: string, error: unknown): Error {
  switch (error instanceof vscode.LanguageModelError && error.code) {
    case 'NoPermissions':
      return new MisslogError(`The editor has not allowed Misslog to use ${name}.`);
    case 'NotFound':
      return new MisslogError(`The editor no longer offers ${name}.`);
    case 'Blocked':
      return new MisslogError(`${name} is blocked for now, which usually means that its quota is used up.`);
    default:
      return failure(name, messageOf(error));
  }
}
