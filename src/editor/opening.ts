import { basename } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../core/present/words/units';
import { type Address, addressOf, LOG_LANGUAGE, uriOfTab } from './addresses';
import type { CondensedView } from './condensed-view';
import { command } from './messages';
import type { Places } from './places';

/** The commands that open a log's condensed view: from the editor, the Explorer, a dialog, or the sample. */
export function registerOpening(extensionUri: vscode.Uri, places: Places, condensed: CondensedView): vscode.Disposable {
  const { logs } = places;

  async function open(uris: readonly vscode.Uri[], follows: boolean): Promise<void> {
    if (uris.length === 0) return;
    if (uris.some(({ scheme }) => scheme !== 'file')) {
      if (uris.length > 1 || follows) throw new Error('only files on disk can be merged or followed');
      const { document } = await vscode.window.showTextDocument(uris[0], { preview: false });
      await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
    }
    const paths = uris.map(({ fsPath }) => fsPath);
    const address: Address =
      uris.length === 1
        ? addressOf(uris[0])
        : { name: `${basename(paths[0])} and ${counted(paths.length - 1, 'other')}`, paths };
    await show(follows ? followed(address) : address);
  }

  async function show(address: Address): Promise<void> {
    const log = logs.open(address);
    if (log.stopped) log.restart();
    await condensed.show(log, address.follows ? Infinity : undefined);
  }

  /** The Explorer passes the clicked item and the whole selection. */
  function chosen(clicked: unknown, selection: unknown): vscode.Uri[] {
    const uris = Array.isArray(selection) ? (selection as unknown[]).filter((item) => item instanceof vscode.Uri) : [];
    return uris.length > 0 ? uris : clicked instanceof vscode.Uri ? [clicked] : [];
  }

  return vscode.Disposable.from(
    command('open', async (clicked?: unknown, selection?: unknown) => {
      const uris = chosen(clicked, selection);
      const defaultUri = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
      const dialog = {
        canSelectMany: true,
        title: 'Open with Loopfold',
        defaultUri: defaultUri?.scheme === 'file' ? defaultUri : undefined,
      };
      await open(uris.length > 0 ? uris : ((await vscode.window.showOpenDialog(dialog)) ?? []), false);
    }),
    command('follow', async (clicked?: unknown, selection?: unknown) => {
      const uris = chosen(clicked, selection).filter(({ scheme }) => scheme === 'file');
      if (uris.length > 0) return open(uris, true);
      const { address } = logs.wanted();
      if (address.paths.length === 0) throw new Error('only files on disk can be followed');
      await show(followed(address));
    }),
    command('openCondensed', async (options?: { foldsAll?: boolean; atTop?: boolean }) => {
      const editor = vscode.window.activeTextEditor;
      const log = logs.wanted();
      if (options?.atTop) return condensed.show(log, 0);
      const isInSource =
        editor && !places.documents.isCondensed(log, editor.document) && editor.selection.active.line > 0;
      const record = isInSource && log.status?.isComplete ? (await places.current()).record : undefined;
      await condensed.show(log, record, { foldsAll: options?.foldsAll });
    }),
    command('openSample', () =>
      vscode.window.showTextDocument(vscode.Uri.joinPath(extensionUri, 'media', 'sample.log'), { preview: false }),
    ),
  );
}

function followed({ name, paths, follows }: Address): Address {
  return { name: follows ? name : `${name}, live`, paths, follows: true };
}
