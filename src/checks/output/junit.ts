import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { shortLines } from './blocks';
import { fastCheckInputs } from './fast-check';
import { hypothesisInputs } from './hypothesis';
import { framesIn, reasonIn } from './javascript-error';
import { type Located, placeOf } from './located';
import { pythonDeclaration } from './pytest';
import { pythonFrames, pythonReason } from './python-error';

/** Throws on XML that is not well formed. */
export function readJunit(xml: string): Located[] {
  const { root } = parseXml(xml, { ignoreUndefinedEntities: true });
  return root ? failuresIn(root, {}) : [];
}

function failuresIn(element: XmlElement, suite: XmlElement['attributes']): Located[] {
  const children = element.children.filter((child) => child instanceof XmlElement);
  if (element.name !== 'testcase') return children.flatMap((child) => failuresIn(child, element.attributes));
  const failure = children.find(({ name }) => name === 'failure' || name === 'error');
  if (!failure || children.some(({ name }) => name === 'skipped')) return [];

  const { name = '', classname = '', file = suite.file, line, column } = element.attributes;
  const error = shortLines(failure.text.trim());
  const python = pythonReason(error);
  const isPython = python !== '' || suite.name === 'pytest';
  // Node wraps an error in one of its own, Mocha says it twice, and Biome starts with the place.
  const cause = error.findIndex((text) => text.startsWith('  cause: '));
  const repeats = error[0] && error[1]?.endsWith(`: ${error[0]}`);
  const own =
    cause < 0 ? error.slice(repeats ? 1 : 0) : error.slice(cause).map((text) => text.replace(/^ {2}(?:cause: )?/, ''));
  const stated = failure.attributes.message ?? '';
  const isStatedBetter = stated !== '' && (own[0]?.startsWith('line ') === true || own[0]?.startsWith('[') === true);
  const message = python || (isStatedBetter ? stated : reasonIn(own) || stated);

  const otherFiles = [...filesOfClass(classname), suite.name ?? ''];
  const frames = isPython ? pythonFrames(error) : framesIn(error);
  const declaration = isPython ? pythonDeclaration(name) : name.split(' > ').at(-1)?.replace(/\(\)$/, '(');
  const inputs = isPython ? hypothesisInputs(name, error) : fastCheckInputs(error);
  // pytest counts this line from 0.
  const place = placeOf(file ?? '', isPython ? undefined : line, column);
  return [{ ...place, file, message, test: { name, frames, declaration, otherFiles, inputs } }];
}

/** A class is a file's path in some runners, a module and a class in Python, and a package and a class on the JVM. */
function filesOfClass(classname: string): string[] {
  const path = classname.replace(/\$.*/, '').replaceAll('.', '/');
  return [classname, `${path}.py`, path.replace(/(?:\/[A-Z]\w*)+$/, '.py'), `${path}.java`, `${path}.kt`];
}
