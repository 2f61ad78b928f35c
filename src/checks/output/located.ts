/** One failure as a tool printed it. The file is as the tool named it. */
export interface Located {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  readonly code?: string;
  readonly message: string;
}

export type OutputReader = (lines: readonly string[]) => Located[];
