import * as vscode from 'vscode';
import { LOG_LANGUAGE } from './addresses';
import type { Logs } from './logs';
import { inert, quietly } from './messages';

/** Names the cycle that the reader is in, for the outline, the breadcrumbs and sticky scroll. */
export function registerOutline(logs: Logs): vscode.Disposable {
  const provider: vscode.DocumentSymbolProvider = {
    async provideDocumentSymbols(document) {
      const log = logs.of(document);
      await log?.settle();
      const entries = (await quietly(log?.ask('outline', log.options.zone))) ?? [];
      return entries
        .filter(({ lines: [, end] }) => end < document.lineCount)
        .map(({ name, detail, lines: [start, end] }) => {
          const range = new vscode.Range(start, 0, end, document.lineAt(end).text.length);
          return new vscode.DocumentSymbol(
            inert(name),
            detail,
            vscode.SymbolKind.Namespace,
            range,
            new vscode.Range(start, 0, start, 0),
          );
        });
    },
  };
  return vscode.languages.registerDocumentSymbolProvider({ language: LOG_LANGUAGE }, provider, {
    label: 'Reconcile cycles',
  });
}
