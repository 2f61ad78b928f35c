import { runCached } from './project/code-cache';

runCached('./cli.cjs', require);
