/** Something that an agent remembers, or a committed lesson or brief. */
export interface Memory {
  /** Short, and the same for as long as the memory stays where it is. */
  id: string;
  /** Null for committed lessons and briefs. */
  agent: string | null;
  title: string;
  /** Markdown. For a file, its whole text. */
  content: string;
  /** A row's own texts, by the agent's names for them. Its content is only a rendering of these. */
  fields?: Readonly<Record<string, string>>;
  scope: 'repository' | 'global';
  type: string;
  updatedAt?: number;
  /** As `displayPath` gives it. Absent for a row of a database, or a part of a file that the agent generates. */
  path?: string;
  isQuarantined?: boolean;
  /** Its file belongs in git, so HEAD has its reviewed version. */
  isCommitted?: boolean;
  /** The absolute path of the folder or database that holds it. */
  store?: string;
  /** The agent's own id of a row. */
  key?: string;
  /** The session that the agent names as its source. */
  session?: string;
}
