import * as vscode from 'vscode';
import type { TreeIcon } from '../core/present/tree-node';
import type { TreeEntry } from '../engine/queries';
import { isComparisonOf, uriOfTab, VIEW_SCHEME } from './addresses';
import { nameOf } from './log-name';
import type { Logs } from './logs';
import { inert, quietly } from './messages';
import type { OpenLog } from './open-log';

/** Each state has a shape of its own, and its word in the description, so that colour is never needed. */
const ICONS: Record<TreeIcon, readonly [icon: string, colour?: string]> = {
  pending: ['clock', 'charts.yellow'],
  running: ['play-circle', 'charts.blue'],
  suspended: ['debug-pause', 'charts.yellow'],
  succeeded: ['pass', 'testing.iconPassed'],
  failed: ['error', 'testing.iconFailed'],
  deleted: ['trash'],
  unknown: ['circle-large-outline'],
  error: ['error', 'problemsErrorIcon.foreground'],
  warning: ['warning', 'problemsWarningIcon.foreground'],
  info: ['info', 'problemsInfoIcon.foreground'],
  over: ['issue-closed', 'descriptionForeground'],
  quiet: ['check', 'descriptionForeground'],
  'failed-before': ['error', 'descriptionForeground'],
  findings: ['checklist'],
  kind: ['folder'],
  history: ['history'],
  runs: ['sync'],
  line: ['dash'],
  page: ['ellipsis'],
  differences: ['git-compare'],
  new: ['diff-added'],
  missing: ['diff-removed'],
  value: ['diff-modified'],
  rate: ['dashboard'],
  outcome: ['milestone'],
};

const REMINDER_DELAY = 1000;

const EXPANSIONS = {
  none: vscode.TreeItemCollapsibleState.None,
  closed: vscode.TreeItemCollapsibleState.Collapsed,
  open: vscode.TreeItemCollapsibleState.Expanded,
};

export interface ExplorerNode extends TreeEntry {
  readonly log: OpenLog;
}

/** The sidebar of the verdict, findings, jobs and other objects, for the active log. */
export function registerJobExplorer(logs: Logs): vscode.Disposable {
  let explored: OpenLog | undefined;
  const changed = new vscode.EventEmitter<void>();
  let reminder: NodeJS.Timeout | undefined;
  /** The editor drops a refresh that comes while it first fills the tree, so one is repeated until it asks for the root. */
  const refresh = (): void => {
    clearTimeout(reminder);
    reminder = setTimeout(() => view.visible && refresh(), REMINDER_DELAY);
    changed.fire();
  };
  const provider: vscode.TreeDataProvider<ExplorerNode> = {
    onDidChangeTreeData: changed.event,
    async getChildren(parent) {
      if (!parent) clearTimeout(reminder);
      const log = parent?.log ?? explored;
      const items = await quietly(log?.ask('filteredTree', log.options, parent?.path ?? []));
      return items?.map((item) => ({ ...item, log: log! }));
    },
    getTreeItem({ log, path, label, description, tooltip, icon, bookmark, object, difference, expansion }) {
      const item = new vscode.TreeItem(inert(label), EXPANSIONS[expansion]);
      const [name, colour] = ICONS[icon];
      item.id = JSON.stringify([log.key, ...path]);
      item.description = inert(description);
      item.tooltip = tooltip;
      item.iconPath = new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
      item.contextValue = difference === undefined ? object && 'object' : 'difference';
      if (bookmark)
        item.command = { command: 'loopfold.reveal', title: 'Reveal the line', arguments: [log.key, bookmark] };
      return item;
    },
  };
  const view = vscode.window.createTreeView('loopfold.jobs', { treeDataProvider: provider, showCollapseAll: true });

  let shown: readonly unknown[] = [];
  /** The view's description is not drawn while it is alone in its container. */
  const say = (log: OpenLog | undefined, message?: string): void => {
    view.message = log && inert([nameOf(log), message].filter(Boolean).join(' · '));
  };
  const update = (): void => {
    const log = (explored = toExplore(logs.active, explored));
    const current = [
      log,
      log?.status,
      log?.stopped,
      log?.options.zone,
      log?.options.conditions,
      log?.progress === undefined,
    ];
    if (log?.progress !== undefined) say(log, `Reading… ${Math.floor(log.progress * 100)}%`);
    if (current.every((part, index) => part === shown[index])) return;
    // A growing log keeps its last verdict until the next is there, or the tree would jump.
    if (log?.progress === undefined && (log !== shown[0] || log?.stopped || !log?.status?.verdict))
      say(log, log?.stopped);
    shown = current;
    // A message wraps, where a node would be cut at the sidebar's edge.
    void quietly(log?.status?.verdict && log.ask('filteredVerdict', log.options)).then((label) => {
      if (label && shown === current && !log?.stopped) say(log, label);
    });
    refresh();
  };
  update();
  return vscode.Disposable.from(
    changed,
    view,
    logs.onDidChangeActive(update),
    logs.onDidChange(({ log }) => log === explored && update()),
    vscode.window.onDidChangeActiveTextEditor(update),
  );
}

/** A comparison stays while the file of one of its runs is in front, since its differences lead there. */
function toExplore(active: OpenLog | undefined, before: OpenLog | undefined): OpenLog | undefined {
  const inFront = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (!active || !before || before.closed.signal.aborted || inFront?.scheme === VIEW_SCHEME) return active;
  return isComparisonOf(before.address, active.address) ? before : active;
}
