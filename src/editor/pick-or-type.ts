import * as vscode from 'vscode';
import { inert } from './messages';

type Choice = vscode.QuickPickItem & { readonly value: string };

/** A pick list that also takes what is typed, for when the list cannot be complete. What is typed comes first. */
export function pickOrType(title: string, choices: readonly string[]): Promise<string | undefined> {
  const pick = vscode.window.createQuickPick<Choice>();
  const listed = choices.map((value): Choice => ({ label: inert(value), value }));
  /** What was typed, until the list on screen has caught up with it. A quick Enter can come before that. */
  let unlisted: string | undefined;
  pick.title = title;
  pick.items = listed;
  pick.onDidChangeValue((text) => {
    const value = text.trim();
    const isNew = value !== '' && !choices.includes(value);
    unlisted = isNew ? value : undefined;
    // The editor sorts the best match to the top, and names items by their place in this list.
    pick.items = isNew ? [...listed, { label: inert(value), description: 'as typed', value }] : listed;
  });
  pick.onDidChangeActive(([active]) => {
    if (active?.value === unlisted) unlisted = undefined;
  });
  pick.show();
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(unlisted ?? pick.selectedItems[0]?.value ?? pick.value.trim()));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => void pick.dispose());
}
