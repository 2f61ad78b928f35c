// Any config file as plain data. Each format's library loads only when it is met.
import type { XmlElement } from '@rgrove/parse-xml';
import { languageOf } from '../../../syntax/parse';

/** Undefined where the text does not parse. */
export async function readData(path: string, text: string): Promise<unknown> {
  if (text.trim() === '') return {};
  if (languageOf(path)) return (await import('./code-data')).readCodeData(path, text);
  if (/\.gradle(?:\.kts)?$/.test(path)) return readGradle(text);
  if (/\.(?:ini|cfg|properties)$|(?:coveragerc|flake8|pylintrc)$/.test(path)) return readIni(text);
  if (path.endsWith('ignore')) return { ignore: text.split(/\r?\n/).filter((line) => /^[^#!\s]/.test(line)) };
  if (/^\s*[{/]/.test(text) || /\.jsonc?$/.test(path))
    return (await import('../../../project/jsonc')).parseJsonc(text).value;
  try {
    if (path.endsWith('.toml')) return (await import('smol-toml')).parse(text);
    if (path.endsWith('.xml')) return fromXml((await import('@rgrove/parse-xml')).parseXml(text).root);
    // An alias may hold itself, which no tool takes and JSON refuses.
    return JSON.parse(JSON.stringify((await import('yaml')).parse(text, { logLevel: 'error' }))) as unknown;
  } catch {
    return undefined;
  }
}

/** A Maven plugin is filed under its artifact's name. */
function fromXml(element: XmlElement | null): unknown {
  const children = element?.children.filter((child): child is XmlElement => 'attributes' in child) ?? [];
  if (children.length === 0) return element?.text.trim();
  const members = children.map((child) => ({ [child.name]: fromXml(child) }));
  const artifact = element?.name === 'plugin' ? children.find(({ name }) => name === 'artifactId') : undefined;
  return artifact ? { [artifact.text]: members } : members;
}

/** Python's dialect, in which a value goes on over indented lines. */
function readIni(text: string): unknown {
  const sections = text.replace(/^[ \t]*(?:[#;].*)?\r?\n/gm, '').split(/^\[(.+)\][ \t\r]*$/m);
  return ['', ...sections].flatMap((name, index, all) => {
    const entries =
      index % 2 === 0 ? [...(all[index + 1] ?? '').matchAll(/^([\w.-]+)[ \t]*[=:](.*(?:\r?\n[ \t].*)*)/gm)] : [];
    return entries.map(([, key = '', value = '']) => ({ [name]: { [key]: value.trim() } }));
  });
}

/** Gradle's scripts are programs. Each `name value` line is read under the blocks that are open around it. */
function readGradle(text: string): unknown {
  const open: string[] = [];
  const found = [];
  for (const [, statement = '', end] of text.replace(/^[ \t]*\/\/.*/gm, '').matchAll(/([^{}\n;]*)([{}\n;]|$)/g)) {
    const [, key, value = ''] = /^([\w.]+)\s*(?:\+?=|\()?\s*(.*?)\)?$/s.exec(statement.trim()) ?? [];
    const values = value.match(/(?<=["'])[^"', ][^"']*(?=["'])/g) ?? [value.replace(/\.toBigDecimal.*/, '')];
    if (key) found.push({ [[...open, key].join('.')]: values });
    if (end === '{') open.push(statement.match(/\w+/g)?.join('.') ?? '');
    if (end === '}') open.pop();
  }
  return found;
}
