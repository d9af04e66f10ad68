import * as vscode from 'vscode';
import type { StepTarget } from '../core/present/navigation';
import type { CondensedView } from './condensed-view';
import { registerFindingSteps } from './finding-steps';
import { command, hint } from './messages';
import type { Places } from './places';
import { moveTo } from './reading-place';
import type { ScratchDocuments } from './scratch-documents';

const TARGETS: Record<StepTarget, string> = { change: 'change', cycle: 'cycle of this object' };

/** Next and previous change, finding and cycle, and the comparison of a cycle with the one before it. */
export function registerNavigation(
  places: Places,
  condensed: CondensedView,
  scratch: ScratchDocuments,
): vscode.Disposable {
  async function step(target: StepTarget, direction: 1 | -1): Promise<void> {
    const { log, record: from } = await places.current();
    const editor = vscode.window.activeTextEditor;
    const isCondensed = editor && places.documents.isCondensed(log, editor.document);
    const lines = (isCondensed && places.documents.renderingOf(editor.document.uri)?.lines) || [];
    // The findings at the top stand for records far down; stepping to a change from there starts at the first row.
    const origin =
      target === 'change' && editor && lines[editor.selection.active.line]?.role === 'finding' ? undefined : from;
    const record = await log.ask('step', log.options, origin, target, direction);
    if (record === undefined) return hint(`There is no ${direction === 1 ? 'later' : 'earlier'} ${TARGETS[target]}.`);
    const line = lines.findIndex((each) => each.bookmark === record && each.role === 'row');
    if (editor && line >= 0) {
      moveTo(editor, line);
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    } else if (isCondensed && target === 'change') await condensed.show(log, record);
    else await places.reveal(log, record);
  }

  const steps = (Object.keys(TARGETS) as StepTarget[]).flatMap((target) => {
    const name = target[0].toUpperCase() + target.slice(1);
    return [command(`next${name}`, () => step(target, 1)), command(`previous${name}`, () => step(target, -1))];
  });
  return vscode.Disposable.from(
    ...steps,
    registerFindingSteps(places, condensed),
    command('compare', async (key?: unknown, linked?: unknown) => {
      const { log, record } = await places.current(key, linked);
      const comparison =
        record === undefined ? 'Put the cursor on a cycle first.' : await log.ask('compare', log.options.zone, record);
      await scratch.compare(comparison, 'previous cycle', 'this cycle');
    }),
    command('reveal', async (key: unknown, linked: unknown) => {
      const { log, record } = await places.current(key, linked);
      if (record !== undefined) await places.reveal(log, record, { preserveFocus: true });
    }),
  );
}
