import type { SyntaxNode } from '@lezer/common';
import { childrenOf } from '../../../syntax/children';
import { type Code, type Kind, NOTHING } from './code';

const NAME =
  /^(?:Variable(?:Name|Definition)|(?:Private)?Property(?:Name|Definition)|(?:Bound|Field|Scope|Type)?Identifier|(?:Def|Field|Type|Method)Name|Definition|this|self|super)$/;
const LITERAL = /^(?:Number|Integer|Float|Bool|Boolean|None|Nil|null|RegExp|(?:Integer|FloatingPoint|Boolean)Literal)$/;
const STRING = /^(?:(?:Raw|Template|Format)?String|(?:String|Character)Literal|TextBlock|Char|Rune)$/;
const IGNORED =
  /Comment$|Op$|^(?:Arrow|Equals|Spread|At|Vis|Type(?:Arg|Param)\w+|TypeAnnotation|TypeDef|Interpolation\w+)$/;
const WRAPPER =
  /^(?:Parenthesized(?:Expr|Expression)|Expr(?:ession)?Statement|InstantiationExpression|PostfixExpression|ReferenceExpression|TryExpression|ExportDeclaration|Key|Interpolation|FormatReplacement)$/;
const SPELLINGS: Record<string, string> = {
  ...{ True: 'true', False: 'false', None: 'null', nil: 'null', undefined: 'null' },
  ...{ '===': '==', '!==': '!=', is: '==', 'is not': '!=', and: '&&', or: '||', not: '!' },
};

type Lowering = (node: SyntaxNode, text: string) => Code;

const textOf = ({ from, to }: SyntaxNode, text: string) => text.slice(from, to);
const spelled = (word: string) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : undefined) ?? word;
const make = (
  { from, to }: { from: number; to: number },
  kind: Kind,
  name = '',
  parts: readonly Code[] = [],
): Code => ({ kind, name, parts, from, to });
const holding =
  (kind: Kind): Lowering =>
  (node, text) =>
    make(node, kind, '', partsOf(node, text));

const partNames = new Map<string, boolean>();

/** Not punctuation, a keyword, a type or a comment. */
function isPart({ name }: SyntaxNode): boolean {
  const known = partNames.get(name) ?? (/^(?:[A-Z⚠]|this$|self$|null$)/.test(name) && !IGNORED.test(name));
  partNames.set(name, known);
  return known;
}

const partsOf = (node: SyntaxNode, text: string) => lowerAll(childrenOf(node), text);
const lowerAll = (nodes: SyntaxNode[], text: string) => nodes.filter(isPart).map((node) => lower(node, text));

/** Python writes `key=value` and `key: value` flat among their siblings. */
function withPairs(node: SyntaxNode | null | undefined, text: string): Code[] {
  const parts: Code[] = [];
  for (const child of node ? childrenOf(node).filter(isPart) : []) {
    const key = /^(?:AssignOp|:)$/.test(child.prevSibling?.name ?? '') ? parts.pop() : undefined;
    const value = lower(child, text);
    parts.push(key ? make({ from: key.from, to: value.to }, 'pair', key.name, [value]) : value);
  }
  return parts;
}

const lowerCall: Lowering = (node, text) => {
  const children = childrenOf(node);
  const list = children.find(({ name }) => /^(?:ArgList|Arguments|(?:Annotation)?ArgumentList)$/.test(name));
  const [head = NOTHING, ...steps] = lowerAll(list ? children.slice(0, children.indexOf(list)) : children, text);
  const callee = steps.reduce((owner, step) => make({ ...step, from: head.from }, 'member', step.name, [owner]), head);
  return make(node, 'call', '', [callee, ...withPairs(list, text)]);
};

const lowerMember: Lowering = (node, text) => {
  const [owner = NOTHING, ...rest] = partsOf(node, text);
  if (rest[0]?.kind === 'string') return make(node, 'member', rest[0].name, [owner]);
  const key = node.getChild('Subscript')?.getChild('String');
  if (key) return make(node, 'member', lower(key, text).name, [owner]);
  if (text[node.to - 1] === ']') return make(node, 'other', 'index', [owner, ...rest]);
  return rest.length > 0 ? make(node, 'member', rest.at(-1)?.name, [owner]) : owner;
};

const lowerOperation: Lowering = (node, text) => {
  const signs = childrenOf(node).filter((child) => !isPart(child) && !child.name.endsWith('Comment'));
  const operator = spelled(signs.map((sign) => textOf(sign, text)).join(' '));
  const parts = partsOf(node, text);
  const [first = NOTHING] = parts;
  if (['as', 'satisfies', '&'].includes(operator) && (operator !== '&' || parts.length === 1)) return first;
  if (operator === '-' && parts.length === 1 && first.kind === 'literal')
    return make(node, 'literal', `-${first.name}`);
  return make(node, 'operation', operator, parts);
};

const lowerPair: Lowering = (node, text) => {
  if (node.getChild('ParamList')) return make(node, 'pair', partsOf(node, text)[0]?.name, [lowerFunction(node, text)]);
  const [key = NOTHING, value] = partsOf(node, text);
  if (value) return make(node, 'pair', key.name, [value]);
  return node.firstChild?.name === 'PropertyDefinition' ? make(node, 'pair', key.name, [key]) : key;
};

const lowerAssignment: Lowering = (node, text) => {
  const children = childrenOf(node);
  const sign = children.findIndex((child) => child.to - child.from < 3 && /^:?=$/.test(textOf(child, text)));
  if (sign < 0) return make(node, 'other', '', partsOf(node, text));
  const [targets, values] = [lowerAll(children.slice(0, sign), text), lowerAll(children.slice(sign + 1), text)];
  const names = targets
    .flatMap((target) => (target.kind === 'other' ? target.parts : [target]))
    .map(({ name }) => name);
  const value = values.length === 1 ? values : [make(node, 'block', '', values)];
  const isPlain = targets[0]?.kind === 'name';
  return {
    parameters: names,
    ...make(node, 'assign', isPlain ? names[0] : '', [...value, ...(isPlain ? [] : targets)]),
  };
};

function marksOf(node: SyntaxNode, text: string): Code[] {
  const holder =
    node.getChild('Modifiers') ?? (/^(?:Decorated|AttributeItem)/.test(node.parent?.name ?? '') && node.parent);
  const marks = holder
    ? childrenOf(holder).filter(({ name }) => /(?:Decorator|Annotation|Attribute|^private|^static)$/.test(name))
    : [];
  return marks.map((mark) => (isPart(mark) ? lower(mark, text) : make(mark, 'name', mark.name)));
}

function ownName(node: SyntaxNode, text: string): string {
  const candidates = childrenOf(node).filter(({ name }) => NAME.test(name) && name !== 'TypeName');
  const [name] = /Arrow|Lambda|Closure/.test(node.name) ? [] : candidates;
  return name ? textOf(name, text) : '';
}

const lowerFunction: Lowering = (node, text) => {
  const children = childrenOf(node).filter(isPart);
  const lists = children.filter(({ name }) => /^(?:ParamList|(?:Formal)?Parameters)$/.test(name));
  const list = lists[node.name === 'MethodDecl' ? 1 : 0];
  const parameters = (list ? childrenOf(list).filter(isPart) : [])
    .filter(({ prevSibling }) => !/^(?:AssignOp|Equals)$/.test(prevSibling?.name ?? ''))
    .map((parameter) => (parameter.firstChild ? ownName(parameter, text) : textOf(parameter, text)))
    .filter((name) => name !== 'self' && name !== 'cls');
  const body = children.at(-1);
  const parts = [body && body !== list ? lower(body, text) : NOTHING];
  return { parameters, marks: marksOf(node, text), ...make(node, 'function', ownName(node, text), parts) };
};

const lowerClass: Lowering = (node, text) => {
  const body = childrenOf(node).find(({ name }) => /(?:Body|DeclarationList)$/.test(name));
  const bases = withPairs(node.getChild('ArgList') ?? node.getChild('Superclass'), text);
  const parts = [body ? lower(body, text) : NOTHING, ...bases];
  return { ...make(node, 'class', ownName(node, text), parts), marks: marksOf(node, text) };
};

const lowerIf: Lowering = (node, text) => {
  const parts = partsOf(node, text);
  // Go may run a statement before the condition.
  const setUp = parts[0]?.kind === 'assign' && parts[1]?.kind !== 'block' ? parts.shift() : undefined;
  const branch = (rest: Code[]): Code =>
    make(node, 'if', '', rest.length > 3 ? [...rest.slice(0, 2), branch(rest.slice(2))] : rest);
  return setUp ? make(node, 'block', '', [setUp, branch(parts)]) : branch(parts);
};

const lowerLoop: Lowering = (node, text) => {
  const parts = partsOf(node, text);
  const body = parts.pop() ?? NOTHING;
  const head = parts.flatMap((part) => (/(?:Spec|Clause)$/.test(part.name) ? part.parts : [part]));
  const limit = head.find(({ kind, name }) => kind === 'operation' && name.startsWith('<'));
  return make(node, 'loop', '', [limit ?? head.at(-1) ?? NOTHING, body]);
};

const lowerTry: Lowering = (node, text) => {
  const parts: Code[] = [];
  let caught: string | undefined;
  for (const child of childrenOf(node)) {
    if (child.name === 'except') caught = '';
    else if (caught !== undefined && child.name !== 'Body') caught += ` ${textOf(child, text)}`;
    else if (isPart(child) && child.name !== 'ResourceSpecification') {
      parts.push(caught === undefined ? lower(child, text) : make(child, 'catch', caught, [lower(child, text)]));
      caught = undefined;
    }
  }
  return make(node, 'try', '', parts);
};

const lowerCatch: Lowering = (node, text) => {
  const types = node.getChild('CatchFormalParameter');
  return make(node, 'catch', types ? textOf(types, text) : '', partsOf(node, text).slice(-1));
};

const lowerString: Lowering = (node, text) => {
  const value = textOf(node, text).replace(/^[a-zA-Z]*#*("""|'''|["'`])(.*)\1#*$/s, '$2');
  const holes = childrenOf(node).filter(({ name }) => /^(?:Interpolation|FormatReplacement)$/.test(name));
  return make(node, 'string', value.replace(/\\(?=["'])/g, ''), lowerAll(holes, text));
};

/** The grammar leaves the arguments of Rust's attributes and macros as loose tokens. */
const lowerTokenCall: Lowering = (node, text) => {
  const [, name = '', args] =
    /^(?:#!?\[)?\s*(?:\w+::)*(\w+)!?\s*(?:[({[=](.*?)[)}\]]\]?;?$)?/s.exec(textOf(node, text)) ?? [];
  const tokens: Code[] = [];
  node.cursor().iterate((token) => {
    if (!token.node.firstChild && isPart(token.node) && !token.type.isError) tokens.push(lower(token.node, text));
  });
  const loose = make(node, 'other', args?.replace(/\s+/g, ''), tokens.slice(1));
  return make(node, 'call', node.name, [make(node, 'name', name), ...(args ? [loose] : [])]);
};

const lowerName: Lowering = (node, text) => {
  const name = textOf(node, text);
  const isConstant = node.name === 'VariableName' && /^(?:True|False|None|undefined)$/.test(name);
  return isConstant ? make(node, 'literal', spelled(name)) : make(node, 'name', name);
};

const LOWERINGS: [RegExp, Lowering][] = [
  [NAME, lowerName],
  [LITERAL, (node, text) => make(node, 'literal', spelled(textOf(node, text)))],
  [STRING, lowerString],
  [WRAPPER, (node, text) => alone(node, partsOf(node, text))],
  [
    /^(?:DecoratedStatement|AttributeItem)$/,
    (node, text) => lowerAll(childrenOf(node).filter(isPart).slice(-1), text)[0] ?? NOTHING,
  ],
  [
    /^(?:CallExpr(?:ession)?|MethodInvocation|NewExpression|ObjectCreationExpression|Decorator|(?:Marker)?Annotation)$/,
    lowerCall,
  ],
  [/^TaggedTemplateExpression$/, holding('call')],
  [/^(?:MacroInvocation|(?:Inner)?Attribute)$/, lowerTokenCall],
  [/^AssertStatement$/, (node, text) => make(node, 'call', '', [make(node, 'name', 'assert'), ...partsOf(node, text)])],
  [/^(?:MemberExpression|SelectorExpr|FieldExpression|FieldAccess|ScopedIdentifier)$/, lowerMember],
  [/^(?:(?:Binary|Unary)Exp(?:ression)?|InstanceofExpression|RangeExpression)$/, lowerOperation],
  [/^(?:(?:Array|Tuple|Set)Expression|\w*ArrayInitializer|LiteralValue)$/, holding('list')],
  [/^(?:TypedLiteral|ArrayCreationExpression)$/, (node, text) => partsOf(node, text).at(-1) ?? NOTHING],
  [/^(?:Object|Dictionary)Expression$/, (node, text) => make(node, 'record', '', withPairs(node, text))],
  [/^(?:Property|Element|ElementValuePair|FieldInitializer)$/, lowerPair],
  [
    /^(?:Variable(?:Declaration|Declarator)|Assign(?:ment|mentExpression|Statement)|Var(?:Decl|Spec)|ConstSpec|LetDeclaration|ConstItem)$/,
    lowerAssignment,
  ],
  [
    /^(?:Function(?:Decl|Declaration|Definition|Expression|Item|Literal)|Method(?:Decl|Declaration)|ArrowFunction|(?:Lambda|Closure)Expression)$/,
    lowerFunction,
  ],
  [/^(?:Class(?:Declaration|Definition)|ModItem)$/, lowerClass],
  [/^(?:Script|SourceFile|Program|Block|Body|ClassBody|DeclarationList|StatementGroup)$/, holding('block')],
  [/^If(?:Statement|Expression)$/, lowerIf],
  [/^(?:(?:Enhanced)?For|While)(?:Statement|Expression)$/, lowerLoop],
  [/^Try(?:WithResources)?Statement$/, lowerTry],
  [/^CatchClause$/, lowerCatch],
  [/^WithStatement$/, holding('with')],
  [
    /^(?:Return|Break|Continue|Goto)(?:Statement|Expression)$/,
    (node, text) => make(node, 'exit', node.firstChild?.name, partsOf(node, text)),
  ],
  [/^(?:Throw|Raise)Statement$/, holding('throw')],
  [/^AwaitExpression$/, holding('await')],
];

function alone(node: SyntaxNode, parts: Code[]): Code {
  return parts.length === 1 && parts[0] ? parts[0] : make(node, 'other', '', parts);
}

const unknown: Lowering = (node, text) => make(node, 'other', node.name, partsOf(node, text));
const chosen = new Map<string, Lowering>();

export function lower(node: SyntaxNode, text: string): Code {
  const lowering = chosen.get(node.name) ?? LOWERINGS.find(([names]) => names.test(node.name))?.[1] ?? unknown;
  chosen.set(node.name, lowering);
  return lowering(node, text);
}
