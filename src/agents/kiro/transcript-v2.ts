// The older engine's `sessions/cli/<id>.jsonl`. A headless run still uses it by default.
import path from 'node:path';
import { type Fields, fieldsOf, nameOf, textOf } from '../formats/payload';
import type { AppendedFormat, Step } from '../formats/transcript';
import { metadataIn } from '../formats/transcript-places';
import { listOf, numberOf, said, unknownRecord, wordsOf } from '../formats/transcript-text';
import { kiroCall } from './transcript-calls';

const MESSAGES = wordsOf('Prompt AssistantMessage ToolResults');
const WITHOUT_USE = wordsOf('Clear Compaction ResetTo');

export const olderFormat: AppendedFormat = {
  records: ['skill'],
  folders: (_roots, home) => [
    { folder: path.join(home, 'sessions', 'cli'), enters: () => false, holds: (file) => /^[^/]+\.jsonl$/.test(file) },
  ],

  identify(file) {
    const header = metadataIn(file.replace(/l$/, ''));
    const cwd = nameOf(header.cwd);
    return cwd === undefined ? undefined : { id: path.parse(file).name, cwd, title: nameOf(header.title) };
  },

  read({ kind, data }) {
    if (!MESSAGES.has(kind)) return WITHOUT_USE.has(kind) ? [] : unknownRecord(kind);
    const { content, meta } = fieldsOf(data);
    const seconds = numberOf(fieldsOf(meta).timestamp);
    const steps = listOf(content).flatMap((part) => stepsOf(fieldsOf(part), kind));
    return seconds ? steps.map((step) => ({ ...step, at: seconds * 1000 })) : steps;
  },
};

function stepsOf({ kind, data }: Fields, message: unknown): Step[] {
  if (kind === 'text' && message !== 'ToolResults') {
    return said(message === 'Prompt' ? 'prompt' : 'reply', textOf(data) ?? '');
  }
  const { toolUseId, name, input, content, status } = fieldsOf(data);
  if (kind === 'toolUse') return [kiroCall(toolUseId, name, fieldsOf(input))];
  if (kind !== 'toolResult') return [];
  const parts = listOf(content).map((part) => fieldsOf(part).data);
  const text = parts.map((part) => textOf(part) ?? JSON.stringify(part)).join('\n');
  return [{ type: 'result', id: nameOf(toolUseId), text, failed: status === 'error' }];
}
