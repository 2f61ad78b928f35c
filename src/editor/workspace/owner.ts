import type * as vscode from 'vscode';

/** Disposes what it owns once, in reverse order. Whatever is handed over after that is disposed at once. */
export class Owner implements vscode.Disposable {
  private owned: vscode.Disposable[] | undefined = [];

  protected get isDisposed(): boolean {
    return this.owned === undefined;
  }

  protected own<Owned extends vscode.Disposable>(owned: Owned): Owned {
    if (this.owned) this.owned.push(owned);
    else owned.dispose();
    return owned;
  }

  dispose(): void {
    const owned = this.owned ?? [];
    this.owned = undefined;
    for (const each of owned.reverse()) each.dispose();
  }
}
