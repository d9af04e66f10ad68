import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { BaselineAddress } from '../engine/baseline-source';
import type { Bookmark } from '../engine/bookmarks';
import { type Address, addressOf } from './addresses';
import type { ExplorerNode } from './job-explorer';
import { command, hint, inert } from './messages';
import type { OpenLog } from './open-log';
import { bundlesAmong } from './opening';
import type { Places } from './places';
import type { ScratchDocuments } from './scratch-documents';

/** Opens a log's comparison with a good run as a view of its own, and a cycle beside its counterpart. */
export function registerComparing(places: Places, scratch: ScratchDocuments): vscode.Disposable {
  const { logs, documents, opener } = places;

  async function show(address: Address, baseline: BaselineAddress): Promise<void> {
    await opener.show({ ...address, baseline }, 0);
  }

  async function compareWithGood(clicked?: unknown, selection?: unknown): Promise<void> {
    const uris = [selection].flat().filter((item) => item instanceof vscode.Uri);
    if (uris.length > 2) throw new Error('select two runs to compare');
    if (uris.some(({ scheme }) => scheme !== 'file')) throw new Error('only files on disk can be compared');
    const chosen = uris.length === 2 ? await askWhichIsGood(uris) : undefined;
    if (uris.length === 2 && !chosen) return;
    const badUri = chosen ? uris.find((uri) => uri !== chosen) : clicked;
    const bad = badUri instanceof vscode.Uri ? addressOf(badUri) : comparable(logs.wanted());
    const good = chosen ?? (await askForGood(bad));
    if (!good) return;
    const { fsPath: path } = good;
    const isOfBundles = !bad.bundle && bad.paths.length > 0 && (await bundlesAmong([path, ...bad.paths])).length > 0;
    const address: Address = isOfBundles ? { name: bad.name, paths: bad.paths, bundle: 'overview' } : bad;
    await show(address, { name: nameBeside(path, bad.name), path });
  }

  /** The comparison in front, or one of the file that is. */
  function comparisonAtHand(): OpenLog | undefined {
    const front = logs.active;
    if (!front?.sourceUri || front.address.baseline) return front?.address.baseline && front;
    return logs.all.findLast(
      (log) => log.address.baseline && log.sourceUri?.toString() === front.sourceUri?.toString(),
    );
  }

  async function counterpartAt(log: OpenLog): Promise<number | Bookmark | undefined> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) return undefined;
    const { document, selection } = editor;
    const isOwn = logs.existing(document.uri) === log || document.uri.toString() === log.sourceUri?.toString();
    const difference = documents.renderingOf(document.uri)?.lines[selection.active.line]?.difference;
    if (!isOwn) return undefined;
    return (log.isBundle ? undefined : difference) ?? documents.recordAt(log, document, selection.active.line);
  }

  /** A bundle keeps no cycles, so the comparison of the component is opened for them. */
  async function showCounterpartInBundle(log: OpenLog, at: Bookmark): Promise<void> {
    const part = await log.ask('destination', at);
    if (part === 'merged' || 'file' in part || !part.spot) return hint("Choose a line of a component's log first.");
    const component = await opener.showPart(log, part);
    if (component) await showCounterpart(component, await component.ask('recordOfSpot', part.spot));
  }

  async function showCounterpart(log: OpenLog, at: number | Bookmark | undefined): Promise<void> {
    if (at === undefined) return hint('Put the cursor on a difference or a cycle of the comparison first.');
    if (log.isBundle && typeof at === 'string') return showCounterpartInBundle(log, at);
    await scratch.compare(await log.ask('counterpart', log.options.zone, at), 'good cycle', 'bad cycle');
  }

  return vscode.Disposable.from(
    command('compareWithGood', compareWithGood),
    command('compareHere', async () => {
      const { log, record } = await places.current();
      if (record === undefined) return hint('Put the cursor on the first line of the bad part.');
      await show(comparable(log), await log.ask('splitAt', record));
    }),
    command('compareWithCounterpart', async (from?: ExplorerNode | vscode.Uri | string, linked?: unknown) => {
      if (typeof from === 'object' && 'log' in from)
        return showCounterpart(from.log, from.log.isBundle ? from.bookmark : from.difference);
      if (typeof from === 'string') {
        const { log, record } = await places.current(from, linked);
        return showCounterpart(log, record);
      }
      const log = comparisonAtHand();
      if (!log) return hint('Compare this log with a good one first.');
      await showCounterpart(log, await counterpartAt(log));
    }),
    logs.onDidChangeActive(() =>
      vscode.commands.executeCommand('setContext', 'loopfold.isCompared', !!comparisonAtHand()),
    ),
  );
}

/** A stream's bytes belong to its one view. */
function comparable({ address }: OpenLog): Address {
  if (address.stream !== undefined) throw new Error('save this log first, with "Save log as…", and compare the file');
  return address;
}

/** The older is the likelier to be good. */
async function askWhichIsGood(uris: readonly vscode.Uri[]): Promise<vscode.Uri | undefined> {
  const items = await Promise.all(
    uris.map(async (uri) => {
      const { mtime } = await stat(uri.fsPath);
      const description = `changed ${mtime.toLocaleString(vscode.env.language)}`;
      return { uri, mtime, label: inert(vscode.workspace.asRelativePath(uri)), description };
    }),
  );
  items.sort((a, b) => Number(a.mtime) - Number(b.mtime));
  return (await vscode.window.showQuickPick(items, { title: 'Which is the good run?' }))?.uri;
}

/** On Windows and Linux a dialog takes files or folders, but not both. */
async function askForGood({ name, paths }: Address): Promise<vscode.Uri | undefined> {
  const isFolder = paths.length > 0 && (await stat(paths[0])).isDirectory();
  const chosen = await vscode.window.showOpenDialog({
    title: `A good run to compare ${name} with`,
    openLabel: 'Compare',
    canSelectFiles: !isFolder,
    canSelectFolders: isFolder,
    defaultUri: paths.length > 0 ? vscode.Uri.file(dirname(paths[0])) : undefined,
  });
  return chosen?.[0];
}

/** Two runs often have one name, in different folders. */
function nameBeside(path: string, otherName: string): string {
  const name = basename(path);
  return name === otherName ? `${basename(dirname(path))}/${name}` : name;
}
