// Quick picks and input boxes. Each gives undefined where the person backs out.
import * as vscode from 'vscode';
import { inert } from './plain-text';

/** Its texts are shown as they are, so an icon is named apart from them. */
export interface Choice extends vscode.QuickPickItem {
  readonly icon?: string;
}

type Options = Omit<vscode.QuickPickOptions, 'canPickMany'>;
type Shown<Given> = vscode.QuickPickItem & { readonly choice: Given };

export function separator(label: string): Choice {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

export async function pick<Given extends Choice>(
  choices: readonly Given[] | Promise<readonly Given[]>,
  options: Options,
): Promise<Given | undefined> {
  const items = choices instanceof Promise ? choices.then((all) => all.map(shown)) : choices.map(shown);
  return (await vscode.window.showQuickPick(items, worded(options)))?.choice;
}

export async function pickMany<Given extends Choice>(
  choices: readonly Given[],
  options: Options,
): Promise<Given[] | undefined> {
  const picked = await vscode.window.showQuickPick(choices.map(shown), { ...worded(options), canPickMany: true });
  return picked?.map(({ choice }) => choice);
}

/** `flawIn` says why an answer cannot be taken. */
export async function askText({
  flawIn,
  ...options
}: Omit<vscode.InputBoxOptions, 'validateInput'> & {
  readonly flawIn?: (typed: string) => string | undefined | Promise<string | undefined>;
}): Promise<string | undefined> {
  return vscode.window.showInputBox({
    ...worded(options),
    prompt: inertIfAny(options.prompt),
    validateInput: flawIn && (async (typed) => inertIfAny(await flawIn(typed))),
  });
}

export interface LiveList<Given> {
  /** Enter takes the first choice, unless `active` names another, or none. */
  show(choices: readonly Given[], active?: readonly Given[]): void;
  setTitle(title: string): void;
  setBusy(isBusy: boolean): void;
}

/** A list that follows what is typed. `byButton` is set where a choice's button was pressed. */
export function pickWhileTyping<Given extends Choice>(
  options: Options & { readonly value?: string; readonly sortByLabel?: false },
  onTyped: (typed: string, list: LiveList<Given>) => void,
): Promise<{ choice: Given; typed: string; byButton: boolean } | undefined> {
  const { placeHolder: placeholder, ...rest } = worded(options);
  const picker = Object.assign(vscode.window.createQuickPick<Shown<Given>>(), rest, { placeholder });
  const list: LiveList<Given> = {
    show(choices, active) {
      picker.items = choices.map(shown);
      if (active) picker.activeItems = picker.items.filter(({ choice }) => active.includes(choice));
    },
    setTitle: (title) => void (picker.title = inert(title)),
    setBusy: (isBusy) => void (picker.busy = isBusy),
  };
  return new Promise((resolve) => {
    const finish = (item: Shown<Given> | undefined, byButton = false) => {
      resolve(item && { choice: item.choice, typed: picker.value, byButton });
      picker.dispose();
    };
    picker.onDidChangeValue((typed) => onTyped(typed, list));
    picker.onDidAccept(() => picker.selectedItems[0] && finish(picker.selectedItems[0]));
    picker.onDidTriggerItemButton(({ item }) => finish(item, true));
    picker.onDidHide(() => finish(undefined));
    onTyped(picker.value, list);
    picker.show();
  });
}

function shown<Given extends Choice>(choice: Given): Shown<Given> {
  const { icon, label, description, detail, kind, picked, alwaysShow, buttons } = choice;
  return {
    label: `${icon ? `$(${icon}) ` : ''}${inert(label)}`,
    description: inertIfAny(description),
    detail: inertIfAny(detail),
    ...{ kind, picked, alwaysShow, buttons, choice },
  };
}

function worded<Given extends Pick<Options, 'title' | 'placeHolder'>>(options: Given): Given {
  return { ...options, title: inertIfAny(options.title), placeHolder: inertIfAny(options.placeHolder) };
}

function inertIfAny(text: string | undefined): string | undefined {
  return text ? inert(text) : undefined;
}
