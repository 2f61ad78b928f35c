/** Keeps what was last made of some texts. Unlike `remembered`, it holds at most about `maxLength` characters of them. */
export class RecentlyRead<Value extends object> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();
  private length = 0;

  constructor(private readonly maxLength: number) {}

  /** `place` is all else that the value depends on, such as the text's path. */
  get(place: string, text: string, read: () => Value): Value {
    const key = `${place}\0${text}`;
    const known = this.newer.get(key);
    if (known) return known;
    const value = this.older.get(key) ?? read();
    if ((this.length += key.length) > this.maxLength / 2)
      [this.older, this.newer, this.length] = [this.newer, new Map<string, Value>(), key.length];
    this.newer.set(key, value);
    return value;
  }
}
