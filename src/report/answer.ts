/** What each section of the report opens with. */
export interface Answer {
  /** One short sentence, which also stands at the top of the page. */
  readonly headline: string;
  /** The figures that it rests on, or what is needed before there is one. */
  readonly detail: string;
  readonly tone: 'good' | 'bad' | 'neutral' | 'unknown';
}
