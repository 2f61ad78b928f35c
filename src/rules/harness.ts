import type { Item } from '../harness/item';
import type { Project } from '../project/project';

export interface Harness {
  readonly project: Project;
  /** The ids of the agents in use. */
  readonly agents: readonly string[];
  /** What is read about the steering is kept for as long as this list, so a new scan gives fresh answers. */
  readonly items: readonly Item[];
}
