import type { Redirection } from 'unbash';
import { expandWord, type ShellWord, type Variables } from './words';

export interface Redirects {
  readonly inputs: readonly ShellWord[];
  readonly outputs: readonly { readonly target: ShellWord; readonly appends: boolean; readonly isStdout: boolean }[];
  /** A heredoc or a here-string. */
  readonly stdin?: ShellWord;
}

export function readRedirects(redirects: readonly Redirection[], variables: Variables): Redirects {
  const [inputs, outputs]: [ShellWord[], Redirects['outputs'][number][]] = [[], []];
  let stdin: ShellWord | undefined;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      const { text } = redirect.body;
      const value = redirect.operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
      stdin = { value, known: redirect.delimiter?.quoted === true || !/[$`\\]/.test(text) };
    } else if (redirect.target) {
      const { operator, descriptor } = redirect;
      const target = expandWord(redirect.target, variables);
      const isStdout = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (operator === '<<<') stdin = { ...target, value: `${target.value}\n` };
      if (operator === '<') inputs.push(target);
      if (/^&?>[>|]?$/.test(operator)) outputs.push({ target, appends: operator.endsWith('>>'), isStdout });
    }
  }
  return { inputs, outputs, stdin };
}
