import { type Code, partOf } from './code';

/** Keeps the cost linear where each variable is built from those before it. */
const MAX_TEXT = 400;
const SIZE = /^(?:len|length|size|count)$/;

/** What the names in scope stand for, so that a value reads the same inline, in a variable or through a helper. */
export class Bindings {
  private readonly own = new Map<string, { code: Code; text: string }>();

  constructor(private readonly outer?: Bindings) {}

  bind(name: string, value: Code, scope: Bindings = this): void {
    const text = value.kind === 'function' ? name : scope.print(value);
    const short = text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…${text.length}` : text;
    this.own.set(name, { code: scope.valueOf(value), text: short });
  }

  /** A field of `this` or `self` is looked up like a variable. */
  valueOf(code: Code): Code {
    const isOwnField = code.kind === 'member' && /^(?:this|self|cls)$/.test(partOf(code, 0).name);
    return (code.kind === 'name' || isOwnField ? this.find(code.name)?.code : undefined) ?? code;
  }

  numberOf(code: Code | undefined): number | undefined {
    const value = code && this.valueOf(code);
    const number = value?.kind === 'literal' ? Number(value.name.replace(/_|[fFdDL]$|[fiu](?:32|64)$/g, '')) : NaN;
    return Number.isNaN(number) ? undefined : number;
  }

  /** One spelling, whatever the layout, quotes and comments. Every way to ask for a size reads `.length`. */
  print(code: Code): string {
    const { kind, name, parts } = code;
    if (kind === 'name') return this.find(name)?.text ?? name;
    if (kind === 'string') return `"${name}"`;
    const texts = parts.map((part) => this.print(part));
    const [first = '', ...rest] = texts;
    if (kind === 'member') return `${first}.${SIZE.test(name) ? 'length' : name}`;
    if (kind === 'call' && first === 'len') return `${rest.join()}.length`;
    if (kind === 'call') return first.endsWith('.length') && rest.length === 0 ? first : `${first}(${rest.join()})`;
    if (kind === 'operation') return rest.length > 0 ? texts.join(` ${name} `) : `${name} ${first}`;
    if (kind === 'pair') return `${name}:${first}`;
    if (kind === 'list' || kind === 'record') return `[${texts.join()}]`;
    if (name === 'index' && kind === 'other') return `${first}[${rest.join()}]`;
    return kind === 'literal' ? name : texts.join();
  }

  private find(name: string): { code: Code; text: string } | undefined {
    return this.own.get(name) ?? this.outer?.find(name);
  }
}

/** For code as it is written, with no name replaced. */
export const UNBOUND = new Bindings();
