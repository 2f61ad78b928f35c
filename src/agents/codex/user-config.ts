import path from 'node:path';
import { parse } from 'smol-toml';
import { readText } from '../../project/text-file';
import type { Fields } from '../formats/payload';

/** Throws where the file is not TOML. */
export function userConfig(home: string): Fields {
  return parse(readText(path.join(home, 'config.toml'))?.replace(/^\uFEFF/, '') ?? '');
}
