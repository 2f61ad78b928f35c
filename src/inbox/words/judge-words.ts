export interface Judgement {
  readonly score: number;
  readonly isRule: boolean;
}

export const LISTED_FROM = 0.5;

export function judgeWords(text: string, previous: string): Judgement {
  return { score: previous && /\b(?:still|wrong|don't|never)\b/i.test(text) ? 0.7 : 0, isRule: false };
}
