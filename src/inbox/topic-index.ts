import { overlap } from './topic';

const SAME_TOPIC = 0.6;
/** Only the latest holders of a term are compared, which keeps grouping linear. A rare term finds the older ones. */
const HOLDERS_COMPARED = 12;

interface Entry<Value> {
  readonly topic: ReadonlySet<string>;
  readonly value: Value;
}

/** Finds what was added under nearly the same topic. */
export class TopicIndex<Value> {
  private readonly holders = new Map<string, Entry<Value>[]>();

  add(topic: ReadonlySet<string>, value: Value): void {
    const entry = { topic, value };
    for (const term of topic) {
      const holders = this.holders.get(term) ?? [];
      if (holders.push(entry) > HOLDERS_COMPARED) holders.shift();
      this.holders.set(term, holders);
    }
  }

  closest(topic: ReadonlySet<string>): Value | undefined {
    const shared = new Map<Entry<Value>, number>();
    for (const term of topic) {
      for (const entry of this.holders.get(term) ?? []) shared.set(entry, (shared.get(entry) ?? 0) + 1);
    }
    let best: { value?: Value; overlap: number } = { overlap: 0 };
    for (const [entry, count] of shared) {
      // One word among many is chance, and not worth the comparison.
      const found = count > 1 || topic.size < 6 ? overlap(topic, entry.topic) : 0;
      if (found >= SAME_TOPIC && found > best.overlap) best = { value: entry.value, overlap: found };
    }
    return best.value;
  }
}
