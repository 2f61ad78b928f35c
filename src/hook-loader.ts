import { runCached } from './project/code-cache';

runCached('./hook.cjs', require);
