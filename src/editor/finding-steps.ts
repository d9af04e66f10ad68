import * as vscode from 'vscode';
import type { CondensedView } from './condensed-view';
import { command, hint } from './messages';
import type { OpenLog } from './open-log';
import type { Places } from './places';
import { moveTo } from './reading-place';

/** Next and previous finding, in the order listed. In the condensed view, one that the overview leaves out is shown at its row. */
export function registerFindingSteps(places: Places, condensed: CondensedView): vscode.Disposable {
  /** Several findings can lead to one line, so the line alone does not say which was the last. */
  let last: { readonly finding: number; readonly position: string } | undefined;
  const positionIn = (log: OpenLog): string => {
    const editor = vscode.window.activeTextEditor;
    return JSON.stringify([editor?.document.uri.toString(), editor?.selection.active.line, log.options.conditions]);
  };

  async function step(direction: 1 | -1): Promise<void> {
    const { log, record } = await places.current();
    const editor = vscode.window.activeTextEditor;
    const isCondensed = editor && places.documents.isCondensed(log, editor.document);
    const linesNow = (): readonly { role: string; finding?: number }[] =>
      (isCondensed && places.documents.renderingOf(editor.document.uri)?.lines) || [];
    const here = editor && linesNow()[editor.selection.active.line];
    // The verdict leads to the first finding's record, but stands before it.
    const atCursor = here?.role === 'finding' ? here.finding : record;
    const found = await log.ask(
      'stepToFinding',
      log.options,
      last?.position === positionIn(log) ? last.finding : atCursor,
      direction,
    );
    if (!found) return hint(`There is no ${direction === 1 ? 'later' : 'earlier'} finding.`);

    const line = linesNow().findIndex(({ finding }) => finding === found.finding);
    if (editor && line >= 0) {
      moveTo(editor, line);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    } else if (isCondensed) await condensed.show(log, found.bookmark);
    else await places.reveal(log, found.bookmark);
    last = { finding: found.finding, position: positionIn(log) };
    hint(`Finding ${found.finding + 1} of ${found.count}`);
  }

  return vscode.Disposable.from(
    command('nextFinding', () => step(1)),
    command('previousFinding', () => step(-1)),
  );
}
