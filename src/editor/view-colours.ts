import * as vscode from 'vscode';
import { TONE_COLOURS } from './tones';
import type { ViewDocuments } from './view-documents';

/** Colours the rows that are still wrong. A grammar cannot, since a row's text does not say whether it is over. */
export function registerViewColours(documents: ViewDocuments): vscode.Disposable {
  const types = (['error', 'warning'] as const).map(
    (tone) => [tone, vscode.window.createTextEditorDecorationType({ color: TONE_COLOURS[tone] })] as const,
  );
  const draw = (): void => {
    for (const editor of vscode.window.visibleTextEditors) {
      const lines = documents.renderingOf(editor.document.uri)?.lines;
      if (!lines) continue;
      for (const [tone, type] of types) {
        const ranges = lines.flatMap(({ accents = [] }, line) =>
          accents
            .filter(({ style }) => style === tone)
            .map(({ start, end }) => new vscode.Range(line, start, line, end)),
        );
        editor.setDecorations(type, ranges);
      }
    }
  };
  return vscode.Disposable.from(
    ...types.map(([, type]) => type),
    documents.onDidRender(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
  );
}
