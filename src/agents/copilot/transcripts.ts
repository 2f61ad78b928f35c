import type { Transcripts } from '../formats/transcript';
import { copilotCliFormat } from './cli-transcript';
import { copilotEditorFormat } from './editor-transcript';

export const copilotTranscripts: Transcripts = {
  formats: [copilotCliFormat, copilotEditorFormat],
};
