/** Something that an agent remembers, or a committed lesson or brief. */
export interface Memory {
  /** Short, and the same for as long as the memory stays where it is. */
  id: string;
  /** Null for committed lessons and briefs. */
  agent: string | null;
  title: string;
  /** Markdown. For a file, its whole text. */
  content: string;
  scope: 'repository' | 'global';
  type: string;
  updatedAt?: number;
  /** As `displayPath` gives it. Absent for a row of a database. */
  path?: string;
  isQuarantined?: boolean;
}
