import * as vscode from 'vscode';
import type { CondensedLine } from '../core/present/condensed';
import { rawLinesUri, VIEW_LANGUAGE, viewAddressOf } from './addresses';
import type { CondensedView } from './condensed-view';
import { command } from './messages';
import type { Places } from './places';

const PLACE = /(?<=^| {2})(?:L\d+|\S+:\d+(?<!\d\d:\d\d))(?= {2}|$)/;
const TOOLTIPS: Partial<Record<CondensedLine['role'], string>> = {
  more: 'List every record of this row',
  page: 'Turn the page',
};

/** Makes each line of our views lead somewhere, by a click on its link or by Enter. */
export function registerViewLinks(places: Places, condensed: CondensedView): vscode.Disposable {
  const { logs, documents } = places;

  async function follow(number = vscode.window.activeTextEditor?.selection.active.line ?? 0): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const [log, view, line] = uri
      ? [logs.existing(uri), viewAddressOf(uri), documents.renderingOf(uri)?.lines[number]]
      : [];
    if (!log || !view || !line || line.record < 0) return;
    if (line.role === 'more') {
      await log.setOptions({
        conditions: [...log.options.conditions, { type: 'row', value: String(line.record) }],
        detail: 'all',
      });
      return condensed.show(log, 0);
    }
    if (line.role !== 'page')
      return line.role === 'source' ? condensed.show(log, { record: line.record }) : places.reveal(log, line.record);
    if (view.window === undefined) return condensed.show(log, line.record);
    const name = uri!.path.slice(1).replace(/ \(raw lines\)$/, '');
    await places.show(
      new vscode.Location(rawLinesUri(log.address, name, view.file, line.record), new vscode.Position(0, 0)),
    );
  }

  const provider: vscode.DocumentLinkProvider = {
    provideDocumentLinks: ({ uri }) =>
      (documents.renderingOf(uri)?.lines ?? []).flatMap(({ text, role, record }, number) => {
        const match =
          record < 0 || role === 'source'
            ? undefined
            : (role === 'more' ? /list them all$/ : role === 'page' ? /.+/ : PLACE).exec(text);
        if (!match) return [];
        const range = new vscode.Range(number, match.index, number, match.index + match[0].length);
        const link = new vscode.DocumentLink(range, vscode.Uri.parse(`command:loopfold.goToSource?${number}`));
        link.tooltip = TOOLTIPS[role] ?? 'Go to the source line';
        return [link];
      }),
  };
  return vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider({ language: VIEW_LANGUAGE }, provider),
    command('goToSource', (line?: unknown) => follow(typeof line === 'number' ? line : undefined)),
  );
}
