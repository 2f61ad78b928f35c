import { parseJson } from '../../project/json';
import { type Fields, fieldsOf, textOf } from '../formats/payload';
import { listOf } from '../formats/transcript-text';

const [SNAPSHOT, SET, PUSH, DELETE] = [0, 1, 2, 3];

/** A chat is one JSON value, or a snapshot with a change on each later line. */
export function replayChat(text: string): Fields {
  const body = text.trimStart();
  if (!/^\{\s*"kind":/.test(body)) return fieldsOf(parseJson(body));
  let chat: unknown;
  for (const line of body.split('\n')) {
    const change = fieldsOf(parseJson(line));
    if (change.kind === SNAPSHOT) chat = change.v;
    else apply(change, chat);
  }
  return fieldsOf(chat);
}

function apply({ kind, k: keys, v: value, i: keptLength }: Fields, chat: unknown): void {
  const route = listOf(keys).map((key) => textOf(key) ?? JSON.stringify(key));
  const key = route.pop();
  const parent = route.reduce(ownMember, chat);
  if (key === undefined || typeof parent !== 'object' || parent === null) return;
  // A place far past its end would make a list of billions.
  if (Array.isArray(parent) && !(Number(key) <= parent.length)) return;
  if (kind === SET) Reflect.set(parent, key, value);
  if (kind === DELETE) Reflect.deleteProperty(parent, key);
  if (kind === PUSH) {
    const kept = listOf(ownMember(parent, key)).slice(0, typeof keptLength === 'number' ? keptLength : undefined);
    Reflect.set(parent, key, kept.concat(listOf(value)));
  }
}

/** An inherited one would let a file change every object's prototype. */
function ownMember(parent: unknown, key: string): unknown {
  return typeof parent === 'object' && parent && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
}
