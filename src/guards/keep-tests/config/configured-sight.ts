import type { Effects } from '../../../effects/effects';
import { languageOf } from '../../../syntax/parse';
import { isRunnerConfig } from './config-paths';
import { matcherOf } from './patterns';
import { EXCLUDES_TESTS, INCLUDES_TESTS } from './runner-rules';
import { readSettings, wordsIn } from './settings';

/** Whether a config that covers a test at one path does not cover it at the other. */
export async function leavesConfiguredSight(from: string, to: string, { files, read }: Effects): Promise<boolean> {
  const language = languageOf(from);
  if (language !== 'javascript' && language !== 'python') return false;
  const isAbove = (config: string) => [from, to].every((file) => file.startsWith(config.replace(/[^/]*$/, '')));
  const verdicts = [];
  for (const config of (await files()).filter((file) => isAbove(file) && isRunnerConfig(file))) {
    for (const [key, values] of (await readSettings(config, read(config) ?? '')) ?? []) {
      const isSetting = (keys: Record<typeof language, string>) =>
        new RegExp(`^(?:${keys[language]})`).test(`${config.split('/').at(-1)}:${key}`);
      const [isInclude, isExclude] = [isSetting(INCLUDES_TESTS), isSetting(EXCLUDES_TESTS)];
      if (!isInclude && !isExclude) continue;
      const covers = (file: string) =>
        wordsIn(values).some((pattern) => matcherOf(pattern, config)(file)) === isInclude;
      verdicts.push({ isInclude, had: covers(from), has: covers(to) });
    }
  }
  // Another config, such as one for integration tests, may take the test in.
  const isTakenIn = verdicts.some(({ isInclude, had, has }) => isInclude && !had && has);
  return !isTakenIn && verdicts.some(({ had, has }) => had && !has);
}
