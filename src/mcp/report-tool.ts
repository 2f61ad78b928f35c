import { ITEM_KINDS } from '../harness/item';
import { missJson } from './miss-json';
import { NO_INPUT, tool } from './tool';

export const reportTool = tool({
  name: 'harness-report',
  description:
    'Reports how the harness does: whether repeat misses are going down, how evals and loops went, what it costs, what drifted, the misses that repeat, and each guard, check, steering file, hook and skill with its verdict, hits and misses. Hits are null where they are not recorded.',
  input: NO_INPUT,
  comparesFiles: true,
  async answer(_input, knowledge, signal) {
    // Loaded late, like the flows: most sessions never ask, and each waits for the server's start.
    const { reportOf } = await import('../report/report');
    const overview = await knowledge.overview({ signal });
    const [{ items, log, problems }, { sections }] = [overview, await reportOf(overview, signal)];
    const verdicts = new Map(sections.items.items.map(({ id, verdict }) => [id, verdict]));
    const repeated = log.misses.filter(({ times }) => times > 1).toSorted((a, b) => b.times - a.times);
    const ofKind = (kind: string) => items.filter((item) => item.kind === kind).length;
    return {
      answers: Object.values(sections).map(({ answer }) => `${answer.headline}. ${answer.detail}`),
      totals: {
        ...Object.fromEntries(ITEM_KINDS.map((kind) => [kind, ofKind(kind)])),
        misses: log.misses.length,
        repeatedMisses: repeated.length,
        lessonsAndBriefs: knowledge.lessons().length,
        problems: problems.length,
      },
      repeatedMisses: repeated.map(missJson),
      evals: sections.evals.runs.map(({ id, agent, headline, detail }) => ({ id, agent, headline, detail })),
      loops: (sections.loops?.loops ?? []).map(({ name, tries, medianRounds }) => ({
        name,
        tries: tries.length,
        converged: tries.filter(({ ending }) => ending === 'converged').length,
        medianRounds,
      })),
      corrections: (sections.loops?.corrections ?? []).map(({ flow, runs }) => {
        return { flow, inEachRun: runs.map(({ corrections }) => corrections) };
      }),
      experiments: (sections.loops?.experiments ?? []).map(({ name, metric, baseline, best }) => {
        return { name, metric, baseline, best };
      }),
      items: items
        .toSorted((a, b) => b.misses - a.misses || (b.hits ?? 0) - (a.hits ?? 0))
        .map(({ id, kind, hits, misses, problems }) => ({
          id,
          kind,
          verdict: verdicts.get(id),
          hits,
          misses,
          problems: problems.length,
        })),
    };
  },
});
