// One request of a chat in VS Code: a prompt and all that answered it.
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { SessionState, Step } from '../formats/transcript';
import { listOf, numberOf, said, unknownRecord } from '../formats/transcript-text';
import { fileOf, readResponse } from './editor-transcript-response';

const [PENDING, CANCELLED, NEEDS_INPUT] = [0, 2, 4];
const INSTRUCTIONS = /^vscode\.(?:instructions\.file|prompt\.instructions)/;

export function readRequest(request: Fields): Step[] {
  const text = textOf(request.message, fieldsOf(request.message).text);
  if (text === undefined) return unknownRecord('request without a message');
  const { metadata, errorDetails } = fieldsOf(request.result);
  const { value: progress, completedAt } = fieldsOf(request.modelState);
  const wasStopped =
    request.isCanceled === true || progress === CANCELLED || fieldsOf(errorDetails).code === 'canceled';
  // A click on Continue or Try Again, and a terminal's notice, are requests too.
  const isTyped = !request.confirmation && !request.isSystemInitiated;
  const steps: Step[] = [
    ...said('prompt', isTyped ? text : ''),
    ...attachedTo(request),
    ...readResponse(listOf(request.response).map(fieldsOf), fieldsOf(metadata), wasStopped),
    ...(wasStopped ? [{ type: 'interrupt' } as const] : []),
    ...usageOf(request, fieldsOf(metadata)),
  ];
  const at = numberOf(request.timestamp);
  return [
    ...steps.map((step) => ({ ...step, at })),
    { type: 'state', state: stateOf(progress), at: numberOf(completedAt) ?? at },
  ];
}

function stateOf(progress: unknown): SessionState {
  if (progress === PENDING) return 'working';
  return progress === NEEDS_INPUT ? 'waiting' : 'done';
}

/** Instructions come as variables, and in older versions only as references. A skill called by name is a prompt file. */
function attachedTo({ variableData, contentReferences }: Fields): Step[] {
  const files = new Map<string | undefined, 'steering' | 'skill'>();
  for (const { id, value } of listOf(fieldsOf(variableData).variables).map(fieldsOf)) {
    const [name, file] = [nameOf(id) ?? '', fileOf(value)];
    if (INSTRUCTIONS.test(name)) files.set(file, 'steering');
    else if (name.startsWith('vscode.prompt.file') && file?.endsWith('SKILL.md')) files.set(file, 'skill');
  }
  for (const { reference } of listOf(contentReferences).map(fieldsOf)) {
    const file = fileOf(reference);
    if (file?.endsWith('copilot-instructions.md')) files.set(file, 'steering');
  }
  return [...files].flatMap(([path, kind]) => (path ? { type: 'loaded', kind, path } : []));
}

/** The prompt's tokens are those of the request's last call of the model, and so a lower bound. */
function usageOf(request: Fields, metadata: Fields): Step[] {
  const inputTokens = numberOf(request.promptTokens ?? metadata.promptTokens);
  const outputTokens = numberOf(request.completionTokens ?? metadata.outputTokens);
  const model = nameOf(metadata.resolvedModel, request.modelId)?.replace(/^copilot\//, '');
  const key = nameOf(request.requestId) ?? String(numberOf(request.timestamp));
  const usage = { inputTokens, outputTokens, credits: numberOf(request.copilotCredits), model };
  return Object.values(usage).some(Boolean) ? [{ type: 'usage', key, ...usage }] : [];
}
