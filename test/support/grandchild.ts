import { Scratch } from './scratch';

/** A grandchild that ignores a polite request to end. */
export const STUBBORN = `sh -c 'trap "" TERM; echo alive; touch started; exec sleep 300' > pipe &`;

/** `heard` settles only when the grandchild has ended, since it holds a named pipe open until then. */
export async function listenToGrandchild() {
  const scratch = Scratch.folder();
  await scratch.run('mkfifo', ['pipe']);
  return { scratch, heard: scratch.run('cat', ['pipe']).then(({ stdout }) => stdout) };
}
