// What the change took out of the code under test. Tests of that may go with it.
import type { SyntaxNodeRef } from '@lezer/common';
import type { Effects } from '../../../effects/effects';
import { languageOf, parseSource } from '../../../syntax/parse';
import { editsOf } from '../known-changes';
import type { TestCase, Words } from '../model/test-case';
import { isTestCode, stemOf } from '../test-paths';
import { isRunnerConfig } from '../config/config-paths';

const DEFINITION = /^(?:(?:Variable|Property|Type)?Definition|DefName|BoundIdentifier)$/;
const NAMED_BY =
  /^(?:FieldDecl|MethodDecl|FieldDeclaration|(?:Struct|Enum|Trait|Type)Item|EnumVariant|EnumBody|(?:Function|Class)Definition|ParamList)$/;
const FUNCTION = /Function|Method(?:Decl|Declaration)$|Lambda|Constructor/;

const OUTLINE = 100;

export interface RemovedCode {
  readonly isUsedBy: (words: Words) => boolean;
  readonly isNamedIn: (text: string) => boolean;
  readonly isTestedBy: (test: TestCase) => boolean;
}

export async function removedCode(effects: Effects): Promise<RemovedCode> {
  const isSource = (path: string) => languageOf(path) !== undefined && !isTestCode(path) && !isRunnerConfig(path);
  const edits = editsOf(effects, isSource);
  const [gone, kept] = [new Set<string>(), new Map<string, string>()];
  const deletedStems = new Set<string>();
  for (const { path, after } of edits) for (const [name, line] of await declaredIn(path, after)) kept.set(name, line);
  const old = [];
  for (const edit of edits) old.push({ ...edit, declared: await declaredIn(edit.path, edit.before) });
  // A declaration that differs only in its name was renamed, and still needs its tests.
  const known = new Set(old.flatMap(({ declared }) => [...declared.keys()]));
  const renamed = new Set([...kept].filter(([name]) => !known.has(name)).map(([, outline]) => outline));
  for (const { path, kind, declared } of old) {
    const lost = [...declared].filter(([name, outline]) => !kept.has(name) && !renamed.has(outline));
    for (const [name] of lost) gone.add(name);
    // A file whose names live on has only moved.
    if (kind === 'delete' && lost.length * 2 >= declared.size) deletedStems.add(stemOf(path));
  }
  const isUsedBy = ({ names, values }: Words) =>
    [...names].some((name) => gone.has(name)) || [...values].some((value) => gone.has(`"${value}"`));
  return {
    isUsedBy,
    isNamedIn: (text) => (text.match(/"[^"]*"|\w+/g) ?? []).some((word) => gone.has(word)),
    isTestedBy: (test) =>
      deletedStems.has(stemOf(test.file.path)) || isUsedBy(test.words) || (gone.size > 0 && isUsedBy(test.setUp())),
  };
}

/** The names that other files can use, and in quotes, the strings that they may look for: routes, flags, messages. Each comes with the text around it. */
async function declaredIn(path: string, whole: string): Promise<Map<string, string>> {
  const text = path.endsWith('.rs')
    ? whole.replace(/#\[cfg\([^\n]*\btest\b[^\n]*\]\s*mod \w+ \{[^]*|#\[test\][^]*?\n\}/g, '')
    : whole;
  const names = new Map<string, string>();
  const outlineOf = ({ from, to }: SyntaxNodeRef) =>
    `${text
      .slice(Math.max(from - OUTLINE, 0), from)
      .split('\n')
      .at(-1)}\0${text
      .slice(to, to + OUTLINE)
      .split('\n', 2)
      .join()}`;
  let depth = 0;
  const enter = (node: SyntaxNodeRef) => {
    if (/^(?:Import|Use)/.test(node.name)) return false;
    if (isFunctionBody(node)) depth++;
    const word = () => text.slice(node.from, node.to);
    if (/^String(?:Literal)?$/.test(node.name) && node.to - node.from > 6)
      names.set(`"${word().slice(1, -1)}"`, outlineOf(node));
    else if (node.to - node.from > 1 && (depth === 0 || node.name === 'PropertyDefinition') && isDeclaration(node))
      names.set(word(), outlineOf(node));
    return true;
  };
  const leave = (node: SyntaxNodeRef) => void (depth -= Number(isFunctionBody(node)));
  (await parseSource(path, text))?.iterate({ enter, leave });
  return names;
}

function isFunctionBody({ name, node }: SyntaxNodeRef): boolean {
  return /^(?:Block|Body|ConstructorBody)$/.test(name) && FUNCTION.test(node.parent?.name ?? '');
}

function isDeclaration({ name, node }: SyntaxNodeRef): boolean {
  if (DEFINITION.test(name)) return true;
  if (!/^(?:VariableName|(?:Field|Type)?Identifier|FieldName|PropertyName)$/.test(name)) return false;
  const parent = node.parent?.name ?? '';
  return NAMED_BY.test(parent) || (parent === 'AssignStatement' && !node.prevSibling);
}
