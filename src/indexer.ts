// A worker thread that digests transcripts beside the main one.
import { parentPort } from 'node:worker_threads';
import { digestTranscript, type Task } from './sessions/digest-transcript';

// A rejection ends the thread, and reaches its parent as an error.
parentPort?.on(
  'message',
  (task: Task) => void digestTranscript(task).then((digested) => parentPort?.postMessage(digested)),
);
