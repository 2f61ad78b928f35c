/** A miss that a person found outside any session. */
export interface Reported {
  /** Lasts, so that a dismissal does. */
  readonly id: string;
  readonly source: 'review' | 'fix' | 'bug' | 'revert' | 'lesson';
  /** One line that could stand in the log as what happened. */
  readonly what: string;
  /** What was written, cut to a few hundred characters. */
  readonly text: string;
  readonly fix?: string;
  /** YYYY-MM-DD, where it is known. */
  readonly date?: string;
  readonly url?: string;
  readonly path?: string;
  readonly line?: number;
}
