import * as vscode from 'vscode';
import { reasonOf } from '../engine/reason';
import { condensedUri, tabOf, uriOfTab, viewAddressOf } from './addresses';
import type { Logs } from './logs';
import { quietly, showError } from './messages';
import { STOPPED_BY_RELOAD } from './view-status';
import type { StoredView, ViewStore } from './view-store';

/** Brings condensed views back when a window opens, which the editor does not do for virtual documents. */
export function registerViewRestoring(logs: Logs, store: ViewStore): vscode.Disposable {
  /** Those that have no tab yet. A reload in that time must not lose them. */
  const awaited = new Set(store.views);

  function views(): StoredView[] {
    const open = vscode.window.tabGroups.all.flatMap(({ tabs, viewColumn }) =>
      tabs.flatMap((tab): StoredView[] => {
        const uri = uriOfTab(tab);
        const log = uri && viewAddressOf(uri) && logs.existing(uri);
        if (!log || viewAddressOf(uri)?.window !== undefined) return [];
        for (const view of awaited) if (JSON.stringify(view.address) === log.key) awaited.delete(view);
        const { conditions, detail } = log.options;
        return [{ address: log.address, conditions, detail, column: viewColumn, isInFront: tab.isActive }];
      }),
    );
    return [...open, ...awaited];
  }
  const save = (): void => void quietly(store.save(views()));

  async function restore(view: StoredView): Promise<void> {
    const { address, column, isInFront } = view;
    if (address.stream !== undefined && !store.captures.has(address.stream))
      throw new Error('its capture has been removed');
    if (address.document) await reopen(vscode.Uri.parse(address.document));
    const log = logs.open(address);
    const hold = logs.hold(log);
    try {
      log.restoreOptions(view);
      if (address.stream !== undefined) log.setConnection(STOPPED_BY_RELOAD);
      const [uri, options] = [condensedUri(address), { viewColumn: column, preview: false, preserveFocus: true }];
      // Only the command opens a tab behind the others, and only the function leaves the active group as it is.
      await vscode.commands.executeCommand('vscode.open', uri, { ...options, background: true });
      if (isInFront) await vscode.window.showTextDocument(uri, options);
    } finally {
      hold.dispose();
    }
  }

  const restoring = store.views.map((view) =>
    restore(view)
      .catch((error: unknown) => showError(new Error(`${view.address.name} was not reopened: ${reasonOf(error)}`)))
      .finally(() => (awaited.delete(view), save())),
  );
  void Promise.all(restoring).then(() =>
    quietly(store.captures.removeOrphans((stream) => logs.all.some(({ address }) => address.stream === stream))),
  );
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(save),
    vscode.window.tabGroups.onDidChangeTabGroups(save),
    logs.onDidChange(({ event }) => event === 'options' && save()),
  );
}

async function reopen(uri: vscode.Uri): Promise<void> {
  // Asking for an untitled document that is gone would make an empty one.
  if (uri.scheme === 'untitled' && !tabOf(uri)) throw new Error('its text was not saved');
  await vscode.workspace.openTextDocument(uri);
}
