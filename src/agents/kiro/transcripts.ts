import type { Transcripts } from '../formats/transcript';
import { readRecord } from './transcript-records';
import { sessionStore } from './transcript-store';
import { olderFormat } from './transcript-v2';

export const kiroTranscripts: Transcripts = {
  formats: [{ ...sessionStore, records: ['steering', 'skill', 'hook'], read: readRecord }, olderFormat],
};
