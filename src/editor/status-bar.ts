import * as vscode from 'vscode';
import { counted, formatCount } from '../core/present/words/units';
import { describeCycles } from '../core/present/totals';
import type { LogStatus } from '../engine/protocol';
import type { Logs } from './logs';
import { command, inert } from './messages';

/** Says what was found, or how far reading is. Also keeps the context keys that the menus depend on. */
export function registerStatusBar(logs: Logs): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('loopfold.status', vscode.StatusBarAlignment.Left);
  item.name = 'Loopfold';
  const keys = new Map<string, boolean>();

  const update = (): void => {
    const log = logs.active;
    const isReading = log?.progress !== undefined;
    const wanted = {
      hasLog: !!log,
      isReading,
      isFiltered: !!log?.options.conditions.length,
      isCollapsed: !!log?.isCollapsed,
      isStream: log?.address.stream !== undefined,
      canFollow: !!log?.address.paths.length && !log.address.follows,
    };
    for (const [key, value] of Object.entries(wanted)) {
      if (keys.get(key) !== value) void vscode.commands.executeCommand('setContext', `loopfold.${key}`, value);
      keys.set(key, value);
    }
    if (!log) return item.hide();
    item.command = isReading ? 'loopfold.stopReading' : 'loopfold.openCondensed';
    if (isReading || !log.status) {
      item.text = isReading
        ? `$(sync~spin) Reading log ${Math.floor(log.progress! * 100)}%`
        : '$(circle-slash) Log not read';
      item.tooltip = inert(
        isReading ? `Reading ${log.address.name}. Click to stop.` : `${log.stopped} Click to read it again.`,
      );
    } else {
      item.text = `$(${log.status.isLive ? 'pulse' : 'fold'}) ${describeStatus(log.status)}`;
      const formats = Object.entries(log.status.totals.formats).map(
        ([format, count]) => `${formatCount(count)} ${format}`,
      );
      item.tooltip = inert(`${log.address.name}: ${formats.join(', ')}\nClick to open the condensed view.`);
    }
    item.show();
  };
  update();
  return vscode.Disposable.from(
    item,
    logs.onDidChangeActive(update),
    command('stopReading', () => logs.active?.stop('Reading was stopped.')),
  );
}

function describeStatus({ totals }: LogStatus): string {
  const formats = Object.keys(totals.formats).filter((format) => format !== 'text');
  const errors = totals.levels.error + totals.levels.fatal;
  return [
    formats.slice(0, 2).join(' + ') || 'text',
    describeCycles(totals),
    errors > 0 && counted(errors, 'error line'),
  ]
    .filter(Boolean)
    .join(' · ');
}
