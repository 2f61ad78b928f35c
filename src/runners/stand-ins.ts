// A file goes to a model without its secrets, and gets them back afterwards.
import { replaceSecrets } from '../inbox/mask-secrets';

/** A shorter one may also be an ordinary word, and is hidden only where it was found. */
const SHORTEST_EVERYWHERE = 8;

export class StandIns {
  private readonly bySecret = new Map<string, string>();

  /** `original` is the file that will be written, which may hold text that looks like a stand-in. */
  constructor(private readonly original: string) {}

  async hide(text: string): Promise<string> {
    let hidden = await replaceSecrets(text, (secret) => this.standInFor(secret));
    for (const [secret, standIn] of this.bySecret)
      if (secret.length >= SHORTEST_EVERYWHERE) hidden = hidden.replaceAll(secret, standIn);
    return hidden;
  }

  /** `sent` is the file as `hide` gave it. Undefined where a stand-in was lost, or came in from elsewhere. */
  restore(sent: string, answer: string): string | undefined {
    let text = answer;
    for (const [secret, standIn] of this.bySecret) {
      if (sent.includes(standIn) !== answer.includes(standIn)) return undefined;
      text = text.replaceAll(standIn, () => secret);
    }
    return text;
  }

  private standInFor(secret: string): string {
    let standIn = this.bySecret.get(secret) ?? `[secret-${this.bySecret.size + 1}]`;
    while (this.original.includes(standIn)) standIn = `${standIn.slice(0, -1)}x]`;
    this.bySecret.set(secret, standIn);
    return standIn;
  }
}
