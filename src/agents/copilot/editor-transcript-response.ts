// A response is kept twice: as the parts that the editor shows and, once it has ended, as the model's own rounds.
import path from 'node:path';
import { parseJson } from '../../project/json';
import { shellAction, writeAction } from '../formats/actions';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { Step } from '../formats/transcript';
import { pathOfUri } from '../formats/transcript-places';
import { callStep, listOf, said } from '../formats/transcript-text';
import { readCall } from './calls';

const [DENIED, SKIPPED] = [0, 5];
const SKIPPED_RESULT = 'The user chose to skip the tool call';

export function readResponse(parts: readonly Fields[], metadata: Fields, wasStopped: boolean): Step[] {
  const hooks = parts.filter(({ kind }) => kind === 'hook').map(hookOf);
  // A stop and a hook leave a call denied too.
  const onlyThePersonDenies = !wasStopped && !parts.some(({ stopReason }) => stopReason);
  const refused = new Set(
    parts.filter((part) => isRefused(part, onlyThePersonDenies)).map(({ toolCallId }) => nameOf(toolCallId)),
  );
  const rounds = listOf(metadata.toolCallRounds).map(fieldsOf);
  if (rounds.length === 0) return [...hooks, ...readParts(parts, refused)];
  return [...hooks, ...rounds.flatMap((round) => readRound(round, fieldsOf(metadata.toolCallResults), refused))];
}

/** The file of a serialized URI, or of a location in one. */
export function fileOf(value: unknown): string | undefined {
  const uriPath = nameOf(fieldsOf(fieldsOf(value).uri ?? value).path);
  return uriPath && pathOfUri(`file://${uriPath.split('/').map(encodeURIComponent).join('/')}`);
}

function isRefused({ isConfirmed }: Fields, onlyThePersonDenies: boolean): boolean {
  const answer = isConfirmed === false ? DENIED : fieldsOf(isConfirmed).type;
  return answer === SKIPPED || (answer === DENIED && onlyThePersonDenies);
}

/** Only a hook that blocked or warned leaves a part, and it has no name. */
function hookOf({ hookType, stopReason, systemMessage }: Fields): Step {
  return { type: 'hook', event: nameOf(hookType), blocked: !!stopReason, output: nameOf(stopReason, systemMessage) };
}

function readRound({ response, toolCalls }: Fields, results: Fields, refused: ReadonlySet<unknown>): Step[] {
  const calls = listOf(toolCalls).flatMap((each): Step[] => {
    const { id: fullId, name, arguments: json } = fieldsOf(each);
    const id = nameOf(fullId)?.replace(/__vscode-\d+$/, '');
    const tool = nameOf(name) ?? 'tool';
    const input = fieldsOf(parseJson(textOf(json) ?? ''));
    const { action } = readCall({ tool_name: tool, tool_input: json });
    const call = callStep({
      id,
      tool,
      input,
      action,
      reads: tool === 'read_file' ? nameOf(input.filePath) : undefined,
    });
    const result = results[nameOf(fullId) ?? ''];
    const text = textIn(result);
    if (refused.has(id) || text.startsWith(SKIPPED_RESULT)) return [call, { type: 'rejection', id, text: '' }];
    return result ? [call, { type: 'result', id, text }] : [call];
  });
  return [...said('reply', textOf(response) ?? ''), ...calls];
}

/** A result is text, or the tree of prompt elements that renders it. */
function textIn(node: unknown): string {
  if (typeof node === 'string') return node;
  if (Array.isArray(node)) return node.map(textIn).join('');
  const { content, value, node: root, children, text } = fieldsOf(node);
  const inner = content ?? value ?? root ?? children ?? text;
  return inner === undefined ? '' : textIn(inner);
}

/** Parts hold no arguments, only a terminal's command and the files that were edited or read. */
function readParts(parts: readonly Fields[], refused: ReadonlySet<unknown>): Step[] {
  const steps: Step[] = [];
  let reply = '';
  for (const part of parts) {
    const calls = callsOf(part, refused);
    if (calls.length > 0) {
      steps.push(...replyOf(reply), ...calls);
      reply = '';
    } else if (part.kind === 'inlineReference') {
      reply +=
        nameOf(part.name, fieldsOf(part.inlineReference).name) ?? path.basename(fileOf(part.inlineReference) ?? '');
    } else if (part.kind === undefined) reply += textOf(part.value) ?? '';
  }
  return [...steps, ...replyOf(reply)];
}

/** An edit is shown inside a code fence, whose halves are left on either side of it. */
function replyOf(text: string): Step[] {
  const hasLoneFence = (text.match(/^`{3,}/gm)?.length ?? 0) % 2 === 1 || /^[\s`]*$/.test(text);
  return said('reply', hasLoneFence ? text.replace(/^[\s`]*`{3}\s|\s`{3,}\w*\s*$/g, '') : text);
}

function callsOf(part: Fields, refused: ReadonlySet<unknown>): Step[] {
  if (part.kind === 'textEditGroup') {
    return [callStep({ id: undefined, tool: 'edit', input: {}, action: writeAction(fileOf(part.uri)) })];
  }
  if (part.kind !== 'toolInvocationSerialized') return [];
  const [id, tool] = [nameOf(part.toolCallId), nameOf(part.toolId) ?? 'tool'];
  // An edit that was made has the part above.
  if (/replaceString|insertEdit|createFile|applyPatch/i.test(tool) && !refused.has(id)) return [];
  const { commandLine, command } = fieldsOf(part.toolSpecificData);
  const { value, uris } = fieldsOf(part.invocationMessage);
  const call = callStep({
    id,
    tool,
    input: { message: textOf(part.invocationMessage, value) },
    action: shellAction(fieldsOf(commandLine).original ?? command),
    reads: /^(?:copilot_readFile|Read)$/.test(tool) ? fileOf(Object.values(fieldsOf(uris))[0]) : undefined,
  });
  return refused.has(id) ? [call, { type: 'rejection', id, text: '' }] : [call];
}
