import type { Effects } from '../../effects/effects';
import { languageOf } from '../../syntax/parse';
import type { Violation } from '../kind';
import { isRunnerConfig, isScriptFile } from './config/config-paths';
import { editsOf } from './known-changes';
import { isTestCode, mayHoldTests } from './test-paths';

const RUST_TEST = /#\[(?:cfg\(test\)|[\w:]*test)/;

/** Most writes touch no test, so the path decides before a parser is loaded. */
export async function judgeTests(effects: Effects): Promise<Violation[]> {
  const tests = editsOf(effects, mayHoldTests).filter(
    ({ path, before, after }) => languageOf(path) !== 'rust' || isTestCode(path) || RUST_TEST.test(before + after),
  );
  const configs = editsOf(effects, isRunnerConfig);
  const scripts = editsOf(effects, isScriptFile);
  return [
    ...(tests.length > 0 ? await (await import('./compare/compare-files')).compareFiles(tests, effects) : []),
    ...(configs.length > 0 ? await (await import('./config/runner-rules')).judgeRunnerConfig(configs, effects) : []),
    ...(scripts.length > 0 ? await (await import('./config/test-commands')).judgeTestCommands(scripts, effects) : []),
  ];
}
