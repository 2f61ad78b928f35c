import { describePause, pause, resume } from '../config/pause';
import { allow, latestCatch } from '../gate/allowances';
import { HistoryReader } from '../history/history-reader';
import { MisslogError } from '../project/errors';
import { command } from './command';

export const allowCommand = command({
  usage: 'allow [name...]',
  summary: 'lift a guard or check for the session that it caught; without a name, the latest catch',
  options: {
    '--session <id>': 'the session (default: the latest that it caught)',
    '--wrong': 'also record that it should not have caught this, and propose a narrower guard',
  },
  example: 'misslog allow keep-tests --wrong',

  async run(invocation) {
    const { project, args, options } = invocation;
    const { session, wrong = false } = options;
    const events = await new HistoryReader(project).read();
    const catches = (args.length > 0 ? args : [undefined]).map((item) => latestCatch(events, item, session));
    for (const caught of catches) await allow(project, caught, wrong);
    const items = catches.map(({ item }) => item);
    const offer = wrong ? await (await import('./narrowing-offer')).offerNarrowing(invocation, items) : undefined;
    return {
      json: {
        allowed: catches.map(({ item, agent, session: id = null, detail }) => ({
          item,
          agent,
          session: id,
          detail,
          wrong,
        })),
        ...offer?.json,
      },
      lines: [
        ...catches.map(({ item, detail }) => `${item} is lifted for that session. It had caught: ${detail}`),
        ...(offer?.lines ?? []),
      ],
    };
  },
});

export const pauseCommand = command({
  usage: 'pause',
  summary: 'stop guards and checks from running by themselves in this clone',
  options: { '--for <time>': 'such as 30m or 1h (default: until "misslog resume")' },
  example: 'misslog pause --for 1h',

  async run({ project, options }) {
    const span = options.for;
    const [, count, unit] = /^([1-9]\d{0,3}) ?([mh])[a-z]*$/i.exec(span ?? '') ?? [];
    if (span !== undefined && !count)
      throw new MisslogError(`--for takes minutes or hours, such as 30m or 1h, but got "${span}".`);
    const paused = await pause(project, count ? Number(count) * (unit?.toLowerCase() === 'h' ? 60 : 1) : undefined);
    return { json: { paused: true, ...paused }, lines: [`Guards and checks are ${describePause(paused)}.`] };
  },
});

export const resumeCommand = command({
  usage: 'resume',
  summary: 'end a pause',
  example: 'misslog resume',
  run: ({ project }) => ({
    json: { paused: false },
    lines: [resume(project) ? 'Guards and checks are on again.' : 'Nothing was paused.'],
  }),
});
