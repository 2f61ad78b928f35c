// Conventions that a sentence spells out itself: a package, a call or a name.
import type { Ban } from './bans';
import type { Convention } from './conventions';
import { slugOf } from './drafted-guard';
import { escapeRegex, wholeWords } from './forbid-text';
import { SCRIPT, SOURCE } from './languages';

/** One word in backticks may be anything. These are known to be packages. */
const PACKAGES =
  /^(?:moment|lodash|underscore|axios|jquery|styled-components|node-fetch|ramda|dayjs|date-fns|enzyme|redux|@[\w-]+(?:\/[\w.-]+)+)$/;
/** A call by one plain word, such as `transfer()`, may mean something else in each of a project's languages. */
const CALL = /^(?=\w*[.:_A-Z]|(?:eval|exec|alert|confirm|goto)\()(\.?[A-Za-z_][\w.:]*)\((?:\.\.\.|…)?\)$/;
/** `React.FC` or `useEffect`, but not `config.json`. */
const NAME =
  /^(?!.*\.(?:[a-z]{1,4}|local)$)\w+(?:\.\w+)+$|^(?:use[A-Z]\w+|dangerouslySetInnerHTML|innerHTML|localStorage|sessionStorage)$/;

export function conventionsSpelled(thing: string, { verb }: Ban): Convention[] {
  const [, code, noun] = /^(?:the )?`([^`]+)`(?: (library|package|module)| calls?| function)?$/.exec(thing) ?? [];
  const name = code ?? thing.toLowerCase().replace(/\.js$/, '');
  if (PACKAGES.test(name) || (code && /^[a-z][\w.-]*$/.test(code) && (noun ?? verb === 'import')))
    return importsOf(name);
  // "No `save()`" as often says that there is none.
  if (!code || !(verb === 'use' || (verb === '' && /^console\.| calls$/.test(thing.replace('`', ''))))) return [];
  const call = CALL.exec(code)?.[1] ?? /^console\.\w+$/.exec(code)?.[0];
  if (!call && !NAME.test(code)) return [];
  const literal = call ? `${call}(` : code;
  const match = `${call && !call.includes('.') ? '(?<!\\.)' : ''}${wholeWords(literal)}`;
  const example = `${literal.replace(/^\./, 'a.')}${call ? ')' : ''};`;
  return [
    {
      ...described(code),
      extensions: /^(?:React|console|window|document)\./.test(code) ? SCRIPT : SOURCE,
      match,
      example,
    },
  ];
}

function importsOf(name: string): Convention[] {
  // A scoped package is often shunned in favour of its own subpaths.
  const match = `\\b(?:from|import|require)[ (]+['"]${escapeRegex(name)}['"${name.startsWith('@') ? '' : '/'}]`;
  const isKnown = PACKAGES.test(name) || name.includes('-');
  const script = { extensions: SCRIPT, alsoIn: isKnown ? [] : ['py'], match, example: `import a from '${name}';` };
  const python = {
    extensions: ['py'],
    alsoIn: SCRIPT,
    match: `(?<=^ *)(?:from|import) ${wholeWords(name)}`,
    example: `import ${name}`,
  };
  const languages = isKnown ? [script] : [script, python];
  return languages.map((language) => ({ ...described(name), ...language }));
}

function described(code: string): Pick<Convention, 'name' | 'label' | 'said' | 'instead'> {
  return { name: slugOf(code), label: `\`${code}\``, said: '', instead: '' };
}
