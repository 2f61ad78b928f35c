import * as vscode from 'vscode';
import { forQuickPick } from '../display/plain-text';

/** One of the options, or whatever is typed. Null where `none` is taken, and undefined on Escape. */
export function pickOrType(
  title: string,
  question: string,
  options: readonly string[],
  none: string,
): Promise<string | null | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { answer: string | null }>();
  const itemOf = (answer: string) => ({ label: forQuickPick(answer), answer });
  const show = (typed: string) => {
    const own =
      typed && !options.includes(typed) ? [{ ...itemOf(typed), description: 'as typed', alwaysShow: true }] : [];
    picker.items = [...own, ...options.map(itemOf), { label: `$(law) ${none}`, answer: null, alwaysShow: true }];
  };
  Object.assign(picker, { title, placeholder: `${question} Pick one, or type it.`, ignoreFocusOut: true });
  picker.onDidChangeValue((value) => show(value.trim()));
  show('');
  return new Promise<string | null | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]?.answer));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
