import * as vscode from 'vscode';
import { inert } from './messages';

/** A pick list that also takes what is typed, for when the list cannot be complete. */
export function pickOrType(title: string, choices: readonly string[]): Promise<string | undefined> {
  const pick = vscode.window.createQuickPick<vscode.QuickPickItem & { value: string }>();
  pick.title = title;
  pick.items = choices.map((value) => ({ label: inert(value), value }));
  pick.show();
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.value ?? pick.value));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => void pick.dispose());
}
