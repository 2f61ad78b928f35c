// Which of a version's files are the harness. All others are the code, which the arms share.
import path from 'node:path';
import picomatch from 'picomatch';
import { AGENTS } from '../../agents/agents';
import { launchedBy } from '../../agents/formats/hook-dialect';
import { readWithImports } from '../../agents/formats/instructions';
import type { Reading } from '../../agents/formats/source';
import { parseConfig } from '../../config/read-config';
import { globBase } from '../../project/globs';
import { orNothing } from '../../project/or-nothing';
import { foldersAbove, relativePath } from '../../project/paths';
import { CONFIG_PATH } from '../../project/project';
import { remembered } from '../../project/remembered';
import { decode } from '../../project/text-file';
import type { Version } from './versions';

/** Steering may import a source file too. That stays code, or today's answer would reach a task that starts earlier. */
const PROSE = /\.(?:md|mdc|mdx|markdown|txt|rst|adoc)$|(?:^|\/)\.?[\w-]+$/i;

/** A check may start the product itself. */
const PRODUCT = /(?:^|\/)(?:src|lib|app)\//;

export interface HarnessFinder {
  /** By its path alone: an agent or Misslog looks there, at any depth. */
  isInPlace(name: string): boolean;
  /** Those, and what they link to, import or run. */
  namesIn(version: Version): Promise<Set<string>>;
}

export async function harnessFinder(root: string): Promise<HarnessFinder> {
  const sources = (await Promise.all(AGENTS.map((agent) => agent.sources(root)))).flat();
  const places = anyOf([
    path.posix.dirname(CONFIG_PATH),
    ...AGENTS.flatMap(({ markers, mcp }) => [...markers, mcp.file]),
    ...sources.flatMap(({ project = [] }) => project.map(globBase)),
  ]);
  const notHarness = anyOf(['node_modules', ...AGENTS.flatMap(({ workFolders = [] }) => workFolders)]);
  const isInPlace = (name: string) => places.test(name) && !notHarness.test(name);
  const readers = sources
    .filter(({ kind }) => kind !== 'skill')
    .map(({ project = [], read }) => ({ read, matches: picomatch([...project], { dot: true }) }));

  const readingsOf = (name: string, text: string): Reading[] => {
    const folders = foldersAbove(name)
      .reverse()
      .map((folder) => (folder === '.' ? '' : `${folder}/`));
    const fileIn = (folder: string) => ({
      path: name,
      foundAt: path.join(root, name),
      text,
      root,
      folder: path.resolve(root, folder),
    });
    const own = readers.flatMap(({ read, matches }) => {
      const folder = folders.find((each) => matches(name.slice(each.length)));
      return folder === undefined ? [] : (orNothing(() => read(fileIn(folder))) ?? []);
    });
    // What steering imports may import more, wherever it lies.
    return own.length === 0 && PROSE.test(name) ? readWithImports(fileIn('')) : own;
  };

  const namedBy = async (name: string, text: string): Promise<string[]> => {
    const readings = readingsOf(name, text);
    const checks = name === CONFIG_PATH ? [...parseConfig(text).checks.values()] : [];
    const commands = [
      ...readings.flatMap(({ command }) => (command && !launchedBy(command.text) ? command : [])),
      ...checks.map(({ run, cwd = '' }) => ({ text: run, cwd: path.resolve(root, cwd) })),
    ];
    const scripts = commands.length > 0 ? (await import('./named-scripts')).scriptsNamedBy(commands, root) : [];
    const own = scripts.filter((file) => checks.length === 0 || !PRODUCT.test(file));
    const imports = readings.flatMap((reading) => reading.imports ?? []).map((file) => relativePath(root, file));
    return [...imports.filter((file) => PROSE.test(file)), ...own];
  };
  const namedOnce = remembered((name) => remembered((text) => namedBy(name, text)));

  const namesIn = async (version: Version) => {
    const found = new Set<string>();
    // Behind a link, a file is read by the name under which the agent finds it.
    const waiting = [...version.names].filter(isInPlace).map((name) => ({ name, foundAs: name }));
    for (const { name, foundAs } of waiting) {
      const entry = await version.read(name);
      if (!entry || (entry.kind === 'link' && found.has(name))) continue;
      found.add(name);
      if (entry.kind === 'link') {
        const target = relativePath(root, path.resolve(root, path.dirname(name), entry.content.toString()));
        for (const each of version.names)
          if (`${each}/`.startsWith(`${target}/`))
            waiting.push({ name: each, foundAs: foundAs + each.slice(target.length) });
        continue;
      }
      const named = await namedOnce(foundAs)(decode(entry.content));
      for (const each of named) if (!found.has(each)) waiting.push({ name: each, foundAs: each });
    }
    return found;
  };
  return { isInPlace, namesIn };
}

/** Matches a path that is one of these or lies below one, in any folder. */
function anyOf(places: readonly string[]): RegExp {
  const choices = [...new Set(places)].filter(Boolean).map((place) => place.replace(/[^\w/]/g, '\\$&'));
  return new RegExp(`(?:^|/)(?:${choices.join('|')})(?:/|$)`);
}
