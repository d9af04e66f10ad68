import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { steady, text } from '../support/lines';
import { ORDINARY_LOGS } from '../support/ordinary-logs';
import { editorPage, eventually } from './support';
import { closeEverything, openAsUser, openLog, reopen, run, statusText, withSetting, writeFile } from './support/logs';

const log = text(steady(0, 5, 1));
const shop = text(ORDINARY_LOGS['a web shop']);

/** Opening a real log after the others shows that their turn has passed. */
async function languagesOf(...uris: vscode.Uri[]) {
  const documents = [];
  for (const uri of uris) documents.push((await vscode.window.showTextDocument(uri, { preview: false })).document);
  await openLog(log, 'witness.jsonl');
  return documents.map(({ languageId }) => languageId);
}

describe('recognition', () => {
  afterEach(closeEverything);

  for (const name of ['a.log', 'a.txt', 'a.log.1']) {
    it(`switches ${name} by its content and says what it found`, async () => {
      await openLog(log, name);
      assert.match(await statusText(), /json · 5 cycles in 1 run/);
    });
  }

  it('reads UTF-16 with CRLF', async () => {
    await openLog(Buffer.from(`\ufeff${log.replaceAll('\n', '\r\n')}`, 'utf16le'));
    assert.match(await statusText(), /5 cycles in 1 run/);
  });

  it('switches an untitled paste, and follows edits to it', async () => {
    const editor = await vscode.window.showTextDocument(await vscode.workspace.openTextDocument());
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), `My operator is stuck:\n\n${log}`));
    await eventually(async () => assert.match(await statusText(), /5 cycles in 1 run/));
    await editor.edit((edit) => edit.insert(new vscode.Position(99, 0), text(steady(300, 2, 2))));
    await eventually(async () => assert.match(await statusText(), /7 cycles in 2 runs/));
    await editor.edit((edit) => edit.delete(new vscode.Range(0, 0, 17, 0)));
    await eventually(async () => assert.match(await statusText(), /2 cycles in 1 run/));
  });

  it('takes the right side of a comparison for the log in front', async () => {
    await openLog(log);
    await run('vscode.diff', writeFile('old.log', log), writeFile('new.log', text(steady(0, 7, 1))));
    await eventually(async () => assert.match(await statusText(), /7 cycles/));
  });

  it('leaves other files alone', async () => {
    const access = '10.0.0.1 - - [05/Mar/2024:10:15:30 +0000] "GET / HTTP/1.1" 200 512 "-" "curl"\n'.repeat(9);
    const languages = await languagesOf(
      writeFile('e.log', ''),
      writeFile('access.log', access),
      writeFile('chat.jsonl', text(ORDINARY_LOGS['a chat about Kubernetes'])),
      writeFile('game.log', text(ORDINARY_LOGS['a game'])),
      writeFile('shop.log', shop),
    );
    assert.deepEqual(languages, ['log', 'log', 'jsonl', 'log', 'log']);
  });

  it("respects the user's choice of language, and obeys the command", async () => {
    const { document } = await openLog(log);
    await vscode.languages.setTextDocumentLanguage(document, 'log');
    await eventually(async () => (await statusText()) === '');
    assert.deepEqual(await languagesOf(document.uri), ['log']);
    await vscode.window.showTextDocument(document);
    await run('readAsLog');
    assert.equal(document.languageId, 'loopfold');
  });

  it('collapses an ordinary log on request', async () => {
    await vscode.window.showTextDocument(writeFile('shop.log', shop));
    await run('collapse');
    await eventually(async () => assert.match(await statusText(), /shop.log: .*json/));
  });

  it('keeps Plain Text for a file that is opened again', async () => {
    const document = await openAsUser(writeFile('a.log', log));
    await vscode.languages.setTextDocumentLanguage(document, 'plaintext');
    await reopen(document);
    await (await editorPage()).locator('.statusbar-item', { hasText: 'Plain Text' }).waitFor();
    assert.deepEqual(await languagesOf(document.uri), ['plaintext']);
  });

  it('respects a file association', () =>
    withSetting('files.associations', { '*.out': 'plaintext' }, async () => {
      assert.deepEqual(await languagesOf(writeFile('a.out', log)), ['plaintext']);
    }));
});
