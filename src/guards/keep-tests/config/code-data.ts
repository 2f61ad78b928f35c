import { Bindings, UNBOUND } from '../code/bindings';
import { type Code, partOf } from '../code/code';
import { readCode } from '../code/read-code';
import { declare } from '../model/find-tests';

const MAX_DEPTH = 40;
/** Lists that are built from each other can double at each step. Past this many values, a name stays a name. */
const MAX_VALUES = 50_000;

/** The literal values in a config that is written as code, under the keys that lead to them. Nothing is run. */
export async function readCodeData(path: string, text: string): Promise<unknown> {
  const program = await readCode(path, text);
  const bindings = new Bindings();
  declare(program, bindings);
  const isPython = path.endsWith('.py');
  let values = 0;
  const dataOf = (written: Code, depth: number): unknown => {
    const known = values++ < MAX_VALUES ? bindings.valueOf(written) : written;
    const code = known.kind === 'list' || known.parts.length === 0 ? known : written;
    const { kind, name, parts } = code;
    const within = (codes: readonly Code[]) => (depth < MAX_DEPTH ? codes.map((part) => dataOf(part, depth + 1)) : []);
    if (kind === 'string' || kind === 'literal') return name;
    if (kind === 'name' || kind === 'member') return `…${UNBOUND.print(code)}`;
    if (kind === 'pair' || (isPython && (kind === 'assign' || kind === 'function'))) return { [name]: within(parts) };
    if (kind === 'record')
      return Object.assign(
        {},
        ...within(parts).map((part, index) => (parts[index]?.kind === 'pair' ? part : { '…': part })),
      ) as unknown;
    if (isPython && kind === 'call' && /^(?:append|extend)$/.test(partOf(code, 0).name)) {
      return { [partOf(partOf(code, 0), 0).name]: within(parts.slice(1)) };
    }
    if (kind === 'call' && partOf(code, 0).name === 'globalIgnores') return { ignores: within(parts.slice(1, 2)) };
    return name.startsWith('Import') ? [] : within(parts);
  };
  return dataOf(program, 0);
}
