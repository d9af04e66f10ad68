import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Condition } from '../core/query/filter';
import { isBookmark } from '../engine/bookmarks';
import { reasonOf } from '../engine/reason';
import type { HostMessage, PageMessage } from '../timeline/messages';
import type { CondensedView } from './condensed-view';
import { command, showError } from './messages';
import type { OpenLog } from './open-log';
import type { Places } from './places';

/** The timeline webview: one panel for each log, under the editor that it steers. */
export function registerTimeline(
  extensionUri: vscode.Uri,
  places: Places,
  condensed: CondensedView,
): vscode.Disposable {
  const panels = new Map<OpenLog, vscode.WebviewPanel>();
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');

  async function open(log: OpenLog): Promise<void> {
    const known = panels.get(log);
    if (known) return known.reveal();
    const hold = places.logs.hold(log);
    const viewColumn = vscode.window.tabGroups.activeTabGroup.viewColumn;
    // Loaded only now: the schema's library would double the time that activation takes.
    const { pageMessage } = await import('../timeline/messages');
    if (vscode.window.tabGroups.all.length === 1)
      await vscode.commands.executeCommand('workbench.action.newGroupBelow');
    const column =
      vscode.window.tabGroups.activeTabGroup.tabs.length === 0 ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
    const panel = vscode.window.createWebviewPanel('loopfold.timeline', `${log.address.name} (timeline)`, column, {
      enableScripts: true,
      localResourceRoots: [dist],
      retainContextWhenHidden: true,
    });
    // A closed panel throws when asked for its webview, while the webview just drops a late message.
    const { webview } = panel;
    const post = (message: HostMessage): void => void webview.postMessage(message);

    async function receive(message: PageMessage): Promise<void> {
      if (message.type === 'query') {
        await log.ask('timeline', log.options, message.query).then(
          (data) => post({ type: 'data', id: message.id, data }),
          (error: unknown) => post({ type: 'error', message: log.stopped ?? reasonOf(error) }),
        );
      } else if (message.type === 'reveal') {
        if (isBookmark(message.bookmark))
          await places.reveal(log, message.bookmark, { viewColumn, preserveFocus: true });
      } else {
        const rows = await places.opener.withRecords(log, viewColumn);
        const others = rows.options.conditions.filter((condition) => !isTimeRange(condition));
        const range = message.range ? await rows.ask('rangeFilter', rows.options.zone, message.range) : [];
        // Clearing takes off the times first, and then the rest.
        const clearsAll = !message.range && others.length === rows.options.conditions.length;
        await rows.setOptions(
          clearsAll ? { conditions: [], detail: 'examples' } : { conditions: [...others, ...range] },
        );
        // Rows can only be folded in the editor that has the focus.
        await condensed.show(rows, 0, { viewColumn });
        panels.get(log)?.reveal();
      }
    }

    const subscriptions = vscode.Disposable.from(
      hold,
      webview.onDidReceiveMessage((message: unknown) => {
        const parsed = pageMessage.safeParse(message);
        if (parsed.success) receive(parsed.data).catch(showError);
      }),
      panel.onDidChangeViewState(() => panel.active && places.logs.activate(log)),
      places.logs.onDidChange((change) => {
        if (change.log !== log) return;
        if (change.event === 'analysed' || change.event === 'options') post({ type: 'changed' });
      }),
    );
    panel.onDidDispose(() => {
      panels.delete(log);
      subscriptions.dispose();
    });
    panels.set(log, panel);
    webview.html = pageOf(webview, dist);
  }

  return vscode.Disposable.from(
    command('showTimeline', () => open(places.logs.wanted())),
    new vscode.Disposable(() => panels.forEach((panel) => void panel.dispose())),
  );
}

function isTimeRange({ type }: Condition): boolean {
  return type === 'since' || type === 'until';
}

function pageOf(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<link rel="stylesheet" href="${asset('timeline.css')}">
<title>Timeline</title>
</head>
<body><div id="timeline"></div><script nonce="${nonce}" src="${asset('timeline.js')}"></script></body>
</html>`;
}
