import type { Candidate } from './candidates';
import { HEADING } from './lessons-section';

/** The best set of files that reaches all who can be reached. A poor file is taken only where nothing else would do. */
export function fewestFiles(candidates: readonly Candidate[], isPoor: (file: Candidate) => boolean): Candidate[] {
  const canScope = candidates.some(({ isScoped }) => isScoped);
  // Compared from the top.
  const costOf = (files: readonly Candidate[]) => [
    files.filter(isPoor).length,
    canScope ? new Set(files.flatMap(({ isScoped, readers }) => (isScoped ? [] : readers))).size : 0,
    files.length,
    files.flatMap(({ readers }) => readers).length,
    files.filter(({ before }) => before === null).length,
    files.filter(({ before }) => !before?.includes(HEADING)).length,
    files.reduce((sum, file) => sum + candidates.indexOf(file), 0),
  ];
  const byCost = (sets: Candidate[][]) =>
    sets
      .map((files) => ({ files, cost: costOf(files) }))
      .sort((a, b) => a.cost.map((part, index) => part - (b.cost[index] ?? 0)).find(Boolean) ?? 0)
      .map(({ files }) => files);

  // Of files that reach the same agents in the same way only the best can win, which keeps the search small.
  const kindOf = ({ isScoped, readers }: Candidate) => `${isScoped} ${readers.join()}`;
  const rivals = byCost(candidates.map((file) => [file]))
    .flat()
    .filter((file, index, all) => index === all.findIndex((other) => kindOf(other) === kindOf(file)));
  const covers = ([agent, ...others]: readonly string[]): Candidate[][] =>
    agent === undefined
      ? [[]]
      : rivals
          .filter(({ readers }) => readers.includes(agent))
          .flatMap((file) => covers(others.filter((id) => !file.readers.includes(id))).map((rest) => [file, ...rest]));
  return byCost(covers([...new Set(rivals.flatMap(({ readers }) => readers))]))[0] ?? [];
}
