import { picked, type Tokens } from '../agents/formats/carried';
import { settingsIn } from '../agents/formats/hook-conditions';
import { type Fields, nameOf } from '../agents/formats/payload';
import { atExit } from '../project/at-exit';
import { entryAt } from '../project/file-kind';
import { orNothing } from '../project/or-nothing';
import { realPath } from '../project/paths';
import { replaceFileSync } from '../project/replace-file';

/** Agents read the file again before they refresh, so this is how long two of them can hold the same spent token. */
const POLL_MS = 200;

/**
 * Copies a sign-in, and keeps the copy and the person's file in step until the function that it gives is called.
 * Only renewed tokens go back. Where both have changed the person's stand, and a run that signs out changes nothing.
 */
export function lendTokens(tokens: Tokens, copy: string): () => void {
  const { file, renewed, dropped = [] } = tokens;
  const tokensIn = (content: Fields) => JSON.stringify(picked(content, renewed));
  const isSignedIn = (content: Fields) => nameOf(tokens.refreshTokenIn(content)) !== undefined;
  const write = (target: string, content: Fields) =>
    replaceFileSync(target, JSON.stringify(content, null, 2), { mode: 0o600 });
  const lend = (own: Fields) => {
    write(copy, Object.fromEntries(Object.entries(own).filter(([key]) => !dropped.includes(key))));
    return tokensIn(own);
  };

  let agreed = lend(settingsIn(file));
  const keepInStep = () => {
    // The run could put a link there, and have us write where it cannot.
    if (!entryAt(copy)?.isFile() || realPath(copy) !== copy) return;
    const [own, lent] = [settingsIn(file), settingsIn(copy)];
    if (!isSignedIn(own)) return;
    if (tokensIn(own) !== agreed) agreed = lend(own);
    else if (tokensIn(lent) !== agreed && isSignedIn(lent)) {
      write(file, { ...own, ...picked(lent, renewed) });
      agreed = tokensIn(lent);
    }
  };
  const poll = () => orNothing(keepInStep);
  const timer = setInterval(poll, POLL_MS).unref();
  const release = atExit(poll);
  return () => {
    clearInterval(timer);
    release();
    poll();
  };
}
