import * as vscode from 'vscode';
import type { Verdict } from '../core/findings/verdict';
import { counted, formatCount, shortened } from '../core/present/words/units';
import { describeCycles } from '../core/present/totals';
import type { LogStatus } from '../engine/protocol';
import { nameOf } from './log-name';
import type { Logs } from './logs';
import { command, inert } from './messages';
import type { OpenLog } from './open-log';
import { VERDICT_ICONS, verdictLabel } from './verdict';

const MAX_NAME_LENGTH = 36;
const BACKGROUNDS: Partial<Record<Verdict, vscode.ThemeColor>> = {
  failing: new vscode.ThemeColor('statusBarItem.errorBackground'),
  suspect: new vscode.ThemeColor('statusBarItem.warningBackground'),
};

/** Gives the verdict and what was found, or how far reading is. Also keeps the context keys that the menus depend on. */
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
      canFollow: !!log?.address.paths.length && !log.address.follows && typeof log.address.bundle !== 'object',
    };
    for (const [key, value] of Object.entries(wanted)) {
      if (keys.get(key) !== value) void vscode.commands.executeCommand('setContext', `loopfold.${key}`, value);
      keys.set(key, value);
    }
    if (!log) return item.hide();
    const name = inert(shortened(nameOf(log), MAX_NAME_LENGTH));
    const verdict = isReading ? undefined : log.status?.verdict;
    item.backgroundColor = verdict && BACKGROUNDS[verdict];
    item.command = isReading
      ? 'loopfold.stopReading'
      : { title: 'Open condensed view', command: 'loopfold.openCondensed', arguments: [{ atTop: true }] };
    if (isReading || !log.status) {
      item.text = isReading
        ? `$(sync~spin) Reading ${name} ${Math.floor(log.progress! * 100)}%`
        : `$(circle-slash) ${name}: not read`;
      item.tooltip = inert(
        isReading ? `Reading ${log.address.name}. Click to stop.` : `${log.stopped} Click to read it again.`,
      );
    } else {
      const { status } = log;
      const icon = isFlowing(log, status) ? 'pulse' : verdict ? VERDICT_ICONS[verdict] : 'fold';
      item.text = `$(${icon}) ${name}: ${describeStatus(status)}`;
      const formats = Object.entries(status.totals.formats).map(([format, count]) => `${formatCount(count)} ${format}`);
      const about = inert(`${log.address.name}: ${formats.join(', ')}\nClick to open the condensed view.`);
      item.tooltip = about;
      void verdictLabel(log).then((label) => {
        if (label && logs.active?.status === status) item.tooltip = `${label}\n${about}`;
      });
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

/** A stream says why it brings nothing, and a followed log has nothing to bring once all its files are gone. */
function isFlowing({ connection }: OpenLog, { isLive, missing, fileCount }: LogStatus): boolean {
  return isLive && !connection?.startsWith('Stopped') && missing.length < fileCount;
}

function describeStatus({ totals, verdict, componentCount }: LogStatus): string {
  if (componentCount !== undefined) return `${verdict?.toUpperCase()} · ${counted(componentCount, 'component')}`;
  const formats = Object.keys(totals.formats).filter((format) => format !== 'text');
  const errors = totals.levels.error + totals.levels.fatal;
  return [
    verdict?.toUpperCase(),
    formats.slice(0, 2).join(' + ') || 'text',
    describeCycles(totals),
    errors > 0 && counted(errors, 'error line'),
  ]
    .filter(Boolean)
    .join(' · ');
}
