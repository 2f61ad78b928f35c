/** The file is as the tool named it. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

/** One failure as a tool printed it. */
export interface Located extends Partial<Place> {
  readonly message: string;
  readonly code?: string;
  /** The tool that says it can fix this. */
  readonly fixableBy?: string;
  readonly test?: FailedTest;
}

export interface FailedTest {
  /** With the suites around it. Empty for a file that failed to load. */
  readonly name: string;
  /** Innermost first. */
  readonly frames: readonly Place[];
  /** Text on the line that declares the test, for when no frame is in its file. */
  readonly declaration?: string;
  /** Where else the test may be, for runners that do not name its file. */
  readonly otherFiles?: readonly string[];
  /** The shrunk inputs of a property, as they were printed. */
  readonly inputs?: readonly string[];
  /** Go names a test's file without its folder. */
  readonly goPackage?: string;
}

/** A reader blanks the lines that it has understood, so that no later one reports them again. */
export type OutputReader = (lines: string[]) => Located[];

export function placeOf(file: string, line?: string, column?: string): Place {
  return { file, line: line ? Math.max(Number(line), 1) : undefined, column: column ? Number(column) : undefined };
}
