import { statSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { counted } from '../core/present/words/units';
import { type Address, addressOf, LOG_LANGUAGE, uriOfTab } from './addresses';
import type { CondensedView } from './condensed-view';
import { command } from './messages';
import type { Places } from './places';

const BOTH = { dialog: { canSelectFiles: true, canSelectFolders: true } };
const KINDS = [
  { label: 'Files…', description: 'logs, archives or a cluster dump', dialog: { canSelectFiles: true } },
  { label: 'Folder…', description: 'such as a must-gather', dialog: { canSelectFiles: false, canSelectFolders: true } },
];

/** The commands that open a log's condensed view: from the editor, the Explorer, a dialog, or the sample. */
export function registerOpening(extensionUri: vscode.Uri, places: Places, condensed: CondensedView): vscode.Disposable {
  const { logs, opener } = places;

  async function open(uris: readonly vscode.Uri[], follows: boolean): Promise<void> {
    if (uris.length === 0) return;
    if (uris.some(({ scheme }) => scheme !== 'file')) {
      if (uris.length > 1 || follows) throw new Error('only files on disk can be merged or followed');
      const { document } = await vscode.window.showTextDocument(uris[0], { preview: false });
      await vscode.languages.setTextDocumentLanguage(document, LOG_LANGUAGE);
    }
    const paths = uris.map(({ fsPath }) => fsPath);
    const address: Address = uris.length === 1 ? addressOf(uris[0]) : { name: nameOfPaths(paths), paths };
    if (follows) return follow(address);
    const isBundle = address.paths.length > 0 && (await bundlesAmong(paths)).length > 0;
    await opener.show(isBundle ? { ...address, bundle: 'overview' } : address);
  }

  async function follow({ name, paths, follows, bundle }: Address): Promise<void> {
    if (paths.length === 0) throw new Error('only files on disk can be followed');
    if (typeof bundle === 'object') throw new Error('a component cannot be followed; follow its file or its folder');
    if (bundle && (await bundlesAmong(paths)).some((path) => !statSync(path).isDirectory()))
      throw new Error('an archive or a dump cannot be followed');
    await opener.show({ name: follows ? name : `${bundle ? nameOfPaths(paths) : name}, live`, paths, follows: true });
  }

  /** The Explorer passes the clicked item and the whole selection. */
  function chosen(clicked: unknown, selection: unknown): vscode.Uri[] {
    const uris = Array.isArray(selection) ? (selection as unknown[]).filter((item) => item instanceof vscode.Uri) : [];
    return uris.length > 0 ? uris : clicked instanceof vscode.Uri ? [clicked] : [];
  }

  return vscode.Disposable.from(
    command('open', async (clicked?: unknown, selection?: unknown) => {
      const uris = chosen(clicked, selection);
      await open(uris.length > 0 ? uris : await askForPaths(), false);
    }),
    command('follow', async (clicked?: unknown, selection?: unknown) => {
      const uris = chosen(clicked, selection).filter(({ scheme }) => scheme === 'file');
      await (uris.length > 0 ? open(uris, true) : follow(logs.wanted().address));
    }),
    command('openCondensed', async (options?: { foldsAll?: boolean; atTop?: boolean }) => {
      const editor = vscode.window.activeTextEditor;
      const log = logs.wanted();
      if (options?.atTop) return condensed.show(log, 0);
      const isInSource =
        editor &&
        !log.isBundle &&
        !places.documents.isCondensed(log, editor.document) &&
        editor.selection.active.line > 0;
      const record = isInSource && log.status?.isComplete ? (await places.current()).record : undefined;
      await condensed.show(log, record, { foldsAll: options?.foldsAll });
    }),
    command('openSample', () =>
      vscode.window.showTextDocument(vscode.Uri.joinPath(extensionUri, 'media', 'sample.log'), { preview: false }),
    ),
  );
}

async function askForPaths(): Promise<vscode.Uri[]> {
  const title = 'Open with Loopfold';
  // The system's dialog on Linux and Windows takes files or folders, but not both.
  const takesBoth =
    process.platform === 'darwin' ||
    vscode.env.remoteName !== undefined ||
    vscode.workspace.getConfiguration('files').get('simpleDialog.enable') === true;
  const kind = takesBoth ? BOTH : await vscode.window.showQuickPick(KINDS, { title });
  if (!kind) return [];
  const inFront = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  const defaultUri = inFront?.scheme === 'file' ? inFront : undefined;
  return (await vscode.window.showOpenDialog({ ...kind.dialog, canSelectMany: true, title, defaultUri })) ?? [];
}

function nameOfPaths(paths: readonly string[]): string {
  return basename(paths[0]) + (paths.length > 1 ? ` and ${counted(paths.length - 1, 'other')}` : '');
}

/** The folders, archives and dumps. Of a path that cannot be read, its worker tells. */
export async function bundlesAmong(paths: readonly string[]): Promise<string[]> {
  // Loaded only now, to keep its libraries out of activation.
  const { isBundle } = await import('../engine/bundle/recognition');
  const answers = await Promise.all(paths.map((path) => isBundle(path).catch(() => false)));
  return paths.filter((_, index) => answers[index]);
}
