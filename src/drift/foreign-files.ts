import { isEvalFile } from '../project/project';

const FOLDERS =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|_*(?:fixtures?|snapshots|mocks)_*|test-?data|versioned_docs|i18n|translations)\//i;

/** Samples, recordings and copies, which repeat themselves and name what is not there on purpose. */
export function isForeign(file: string): boolean {
  return FOLDERS.test(file) || isEvalFile(file);
}
