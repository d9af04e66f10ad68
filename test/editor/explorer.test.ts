import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { reconcile, text, times } from '../support/lines';
import { editorPage, eventually, visibleLineNumbers } from './support';
import { closeEverything, cursorLine, frontDocument, openLog, run, treeRow } from './support/logs';

describe('the job explorer', () => {
  beforeEach(() => run('loopfold.jobs.focus'));
  afterEach(closeEverything);

  async function openSample() {
    await (await editorPage()).getByRole('button', { name: 'Open sample log' }).click();
    await treeRow(/^llama-finetune/);
    await run('workbench.action.focusActiveEditorGroup');
  }

  it('opens the sample from its welcome view, and shows job, replica type and pod', async () => {
    await openSample();
    assert.match((await (await treeRow(/^Worker\d/)).textContent())!, /2\/3 running, 1 failed/);
    assert.match((await (await treeRow(/^worker-1failed/)).textContent())!, /exit code 137/);
    assert.equal(await (await treeRow(/^resnet-eval/)).locator('.codicon-pass').count(), 1);
  });

  it('reveals a line inside a fold', async () => {
    await openSample();
    await run('collapse');
    await (await treeRow(/^worker-1failed/)).click();
    await eventually(() => assert.match(cursorLine(), /worker-1 exited with code 137/));
    await eventually(async () =>
      (await visibleLineNumbers()).includes(vscode.window.activeTextEditor!.selection.active.line + 1),
    );
  });

  it('filters to one object in one click', async () => {
    await openSample();
    const row = await treeRow(/^resnet-eval/);
    await row.hover();
    await row.getByRole('button', { name: 'Show only this object' }).click();
    await eventually(() => assert.match(frontDocument().getText(), /Filter: object PyTorchJob\/research\/resnet-eval/));
    assert.doesNotMatch(frontDocument().getText(), /llama/);
  });

  it('puts findings in the Problems panel, and takes them out on close', async () => {
    await openSample();
    const { uri } = frontDocument();
    await eventually(() =>
      assert.deepEqual(
        vscode.languages
          .getDiagnostics(uri)
          .slice(0, 2)
          .map(({ code }) => code),
        ['error', 'pod-failed'],
      ),
    );
    await closeEverything();
    await eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri), []));
  });

  it('follows the active log and pages long lists', async () => {
    await openSample();
    await openLog(text(times(250, (n) => reconcile(n, `widget-${n}`))));
    await treeRow('1 to 100');
    await treeRow(/^widget-0/);
    await run('workbench.action.previousEditor');
    await treeRow(/^llama-finetune/);
  });
});
