import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { event, reconcile, text } from '../support/lines';
import { editorPage, eventually } from './support';
import { closeEverything, frontDocument, openLog, putCursor, run, writeFile } from './support/logs';

async function hoverOver(word: string) {
  putCursor(word);
  await run('editor.action.showHover');
  const hover = (await editorPage()).locator('.editor-group-container.active .monaco-hover:visible', {
    hasText: 'decoded record',
  });
  await hover.waitFor();
  return hover;
}

describe('the hover', () => {
  afterEach(closeEverything);

  it("decodes an event, names the record's cycle, and opens the decoded record", async () => {
    const patch = JSON.stringify({ spec: JSON.stringify({ replicas: 3 }) });
    await openLog(
      text([
        ...reconcile(0, 'alpha'),
        ...reconcile(1, 'alpha', ['patched', { patch }]),
        event(2, 'Widget', 'alpha', 'Normal', 'Scaled', 'to three'),
      ]),
    );
    assert.match(await (await hoverOver('ObjectReference')).innerText(), /Scaled.*to three/s);
    await run('editor.action.hideHover');
    const hover = await hoverOver('spec');
    await eventually(async () => assert.match(await hover.innerText(), /alpha · cycle 2 of 2.*"replicas":\s3/s));
    await hover.getByText('decoded record').click();
    await eventually(() =>
      assert.match(frontDocument().uri.path + frontDocument().getText(), /Line 3 decoded.*"replicas": 3/s),
    );
  });

  it('shows Markdown, command links and terminal escapes as text', async () => {
    const hostile = 'boom ![x](http://127.0.0.1:9/x.png) [go](command:workbench.action.quit) \x1b[31m <b>b</b>';
    await openLog(text([...reconcile(0, '[a](command:x)', hostile), ...reconcile(1, 'b')]));
    const hover = await hoverOver('boom');
    await eventually(async () => assert.match(await hover.innerText(), /\[go\]\(command:workbench.action.quit\)/));
    assert.deepEqual(await hover.locator('a').allInnerTexts(), ['Open decoded record']);
    assert.equal(await hover.locator('img, b').count(), 0);
  });

  it('leads from a caller to the file in the workspace', async () => {
    const source = writeFile('gears/spin.go', 'package gears\n\nfunc Spin() {}\n');
    const { document } = await openLog(
      text(reconcile(0, 'alpha', ['spun', { caller: 'gears/spin.go:3' }], ['other', { caller: 'cogs/spin.go:1' }])),
    );
    const definitionAt = (word: string) =>
      vscode.commands.executeCommand<vscode.LocationLink[]>(
        'vscode.executeDefinitionProvider',
        document.uri,
        putCursor(word),
      );
    const [link] = await definitionAt('spin.go:3');
    assert.deepEqual([link.targetUri.fsPath, link.targetRange.start.line], [source.fsPath, 2]);
    assert.deepEqual(await definitionAt('spin.go:1'), []);
  });
});
