import assert from 'node:assert/strict';
import { appendFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { failure, reconcile, steady, text } from '../support/lines';
import { eventually } from './support';
import {
  closeEverything,
  cursorLine,
  frontDocument,
  notification,
  openLog,
  putCursor,
  run,
  writeFile,
} from './support/logs';

const broken = (seconds: number) => reconcile(seconds, 'beta', failure('the disk is full'));
const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern));

async function follow(link: string): Promise<void> {
  const [, name, args] = /^command:([^?]+)\?(.*)$/.exec(decodeURIComponent(link))!;
  await run(name, ...(JSON.parse(args) as unknown[]));
}

/** The hover's link to the decoded record. */
async function decodingLinkAt(position: vscode.Position): Promise<string> {
  const hovers = await vscode.commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    frontDocument().uri,
    position,
  );
  const markdown = hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value));
  return /command:loopfold\.openDecoded[^)]+/.exec(markdown.join())![0];
}

async function viewLinkOn(word: string): Promise<string> {
  const line = frontDocument()
    .getText()
    .split('\n')
    .findIndex((each) => each.includes(word) && / {2}(?:L|\S+:)\d+ {2}|list them all/.test(each));
  const links = await vscode.commands.executeCommand<vscode.DocumentLink[]>(
    'vscode.executeLinkProvider',
    frontDocument().uri,
  );
  return links.find(({ range }) => range.start.line === line)!.target!.toString();
}

describe('a log that changes under what is shown', () => {
  afterEach(closeEverything);

  it('refuses a link from before an edit, and answers for the edited text at once', async () => {
    const editor = await openLog(text([...steady(0, 2, 1), ...broken(60), ...steady(90, 2, 1)]));
    const old = await decodingLinkAt(putCursor('the disk'));
    await editor.edit((edit) => edit.delete(new vscode.Range(0, 0, 3, 0)));
    const fresh = await decodingLinkAt(putCursor('the disk'));
    await follow(old);
    await notification('the log has changed');
    assert.equal(frontDocument(), editor.document);
    await follow(fresh);
    await viewShows(/the disk is full/);
    assert.match(frontDocument().uri.path, /Line 5 decoded/);
  });

  it('keeps a link true while a merged log grows in front of it', async () => {
    const uris = [writeFile('a.log', text(steady(0, 2, 1))), writeFile('b.log', text(broken(900)))];
    await run('open', uris[0], uris);
    const link = await viewLinkOn('the disk is full');
    appendFileSync(uris[0].fsPath, text([...reconcile(60, 'gamma', failure('no route')), ...steady(90, 5, 2)]));
    await viewShows(/9 cycles/);
    await follow(link);
    assert.match(cursorLine(), /"level":"error".*the disk is full/);
  });

  it('drops the filter on one row when the file is rewritten', async () => {
    const uri = writeFile('rewritten.log', text(steady(0, 5, 1)));
    await run('open', uri);
    await follow(await viewLinkOn('list them all'));
    await viewShows(/one row/);
    writeFileSync(uri.fsPath, text([...steady(0, 1, 7), ...broken(60)]));
    await viewShows(/ready=7.*the disk is full/s);
    assert.doesNotMatch(frontDocument().getText(), /one row/);
  });

  it('renews a window of raw lines when the file is rewritten', async () => {
    const uri = writeFile('packed.log.gz', gzipSync(text(broken(0))));
    await run('open', uri);
    await follow(await viewLinkOn('the disk is full'));
    assert.match(frontDocument().uri.path, /raw lines/);
    writeFileSync(uri.fsPath, gzipSync(text(steady(0, 2, 7))));
    await viewShows(/"ready":7/);
  });
});
