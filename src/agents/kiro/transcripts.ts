import type { Transcripts } from '../formats/transcript';
import { readRecord } from './transcript-records';
import { sessionStore } from './transcript-store';
import { olderFormat } from './transcript-v2';

export const kiroTranscripts: Transcripts = {
  formats: [{ ...sessionStore, read: readRecord }, olderFormat],
  records: { steering: true, skill: true, hook: true, usage: true },
};
