import * as vscode from 'vscode';
import type { CondensedLine } from '../core/present/condensed';
import type { PageLine } from '../engine/queries';
import { rawLinesUri, VIEW_LANGUAGE, viewAddressOf } from './addresses';
import type { CondensedView } from './condensed-view';
import { command, commandLink } from './messages';
import type { Places } from './places';
import { FOLLOW_AGAIN, STOPPED_BY_RELOAD } from './view-status';

const TOOLTIPS: Partial<Record<CondensedLine['role'], string>> = {
  more: 'List every record of this row',
  page: 'Turn the page',
};

/** A link carries where it leads, since the editor keeps it while the lines around it change. */
type Destination = Pick<PageLine, 'role' | 'record' | 'bookmark'>;

/** Makes each line of our views lead somewhere, by a click on its link or by Enter. */
export function registerViewLinks(places: Places, condensed: CondensedView): vscode.Disposable {
  const { logs, documents } = places;

  async function follow(linked?: Destination): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return;
    const { uri } = editor.document;
    const [log, view] = [logs.existing(uri), viewAddressOf(uri)];
    const line = linked?.role ? linked : documents.renderingOf(uri)?.lines[editor.selection.active.line];
    if (!log || !view || !line) return;
    const { role, bookmark } = line;
    if ('text' in line && line.text === STOPPED_BY_RELOAD)
      return vscode.commands.executeCommand('loopfold.openFromCluster');
    if (bookmark && role === 'more') {
      await log.setOptions({
        conditions: [...log.options.conditions, { type: 'row', value: bookmark }],
        detail: 'all',
      });
      return condensed.show(log, 0);
    }
    if (bookmark) return role === 'source' ? condensed.show(log, bookmark) : places.reveal(log, bookmark);
    if (role !== 'page') return;
    if (view.window === undefined) return condensed.show(log, line.record);
    const name = uri.path.slice(1).replace(/ \(raw lines\)$/, '');
    await places.show(
      new vscode.Location(rawLinesUri(log.address, name, view.file, line.record), new vscode.Position(0, 0)),
    );
  }

  const provider: vscode.DocumentLinkProvider = {
    provideDocumentLinks: ({ uri }) =>
      (documents.renderingOf(uri)?.lines ?? []).flatMap(({ text, role, record, bookmark, place }, number) => {
        if (text === STOPPED_BY_RELOAD) {
          const range = new vscode.Range(number, text.indexOf(FOLLOW_AGAIN), number, text.length);
          return [new vscode.DocumentLink(range, vscode.Uri.parse(commandLink('openFromCluster')))];
        }
        const words = role === 'more' ? /list them all$/.exec(text) : role === 'page' ? /.+/.exec(text) : undefined;
        const span = words ? { start: words.index, end: text.length } : place;
        if (!span || record < 0) return [];
        const range = new vscode.Range(number, span.start, number, span.end);
        const target = commandLink('goToSource', { role, record, bookmark } satisfies Destination);
        const link = new vscode.DocumentLink(range, vscode.Uri.parse(target));
        link.tooltip = TOOLTIPS[role] ?? (logs.existing(uri)?.isBundle ? 'Open' : 'Go to the source line');
        return [link];
      }),
  };
  return vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider({ language: VIEW_LANGUAGE }, provider),
    command('goToSource', follow),
  );
}
