import * as vscode from 'vscode';
import { ensure } from '../core/bytes/tables';
import type { Alarm } from '../core/findings/finding';
import { coalesced } from './messages';
import type { OpenLog } from './open-log';
import type { Places } from './places';

const SEVERITIES: Record<Alarm, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  over: vscode.DiagnosticSeverity.Information,
};
/** Enough of a line to hover over, and not so much that a squiggle runs across the screen. */
const MARKED_LENGTH = 8;

/** Puts findings in the Problems panel, which also marks them in the scroll bar. */
export function registerProblems(places: Places): vscode.Disposable {
  const updates = new WeakMap<OpenLog, () => Promise<void>>();

  function watch(log: OpenLog): () => Promise<void> {
    const collection = vscode.languages.createDiagnosticCollection();
    log.closed.signal.addEventListener('abort', () => collection.dispose());
    return coalesced(async () => {
      const byUri = new Map<string, [vscode.Uri, vscode.Diagnostic[]]>();
      for (const { location, alarm, kind, message } of log.status
        ? await log.ask('filteredProblems', log.options)
        : []) {
        const { uri, range } = places.target(log, location);
        const diagnostic = new vscode.Diagnostic(
          range.with({ end: range.start.translate(0, MARKED_LENGTH) }),
          message,
          SEVERITIES[alarm],
        );
        diagnostic.source = 'Loopfold';
        diagnostic.code = kind;
        ensure(byUri, uri.toString(), (): [vscode.Uri, vscode.Diagnostic[]] => [uri, []])[1].push(diagnostic);
      }
      if (log.closed.signal.aborted) return;
      const stale: [vscode.Uri, undefined][] = [];
      collection.forEach((uri) => stale.push([uri, undefined]));
      collection.set([...stale, ...byUri.values()]);
    });
  }

  return places.logs.onDidChange(({ log, event }) => {
    if ((event !== 'analysed' && event !== 'options') || log.closed.signal.aborted) return;
    // The log's plain view has the same findings.
    if (log.address.baseline) return;
    if (!updates.has(log)) updates.set(log, watch(log));
    void updates.get(log)!();
  });
}
