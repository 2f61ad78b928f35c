import type { Import } from './read-imports';
import type { Target } from './source-tree';

/** Undefined for what is not the project's own, such as the standard library or an installed package. */
export type Resolver = (importer: string, imported: Import) => Promise<Target | undefined>;
