import { statSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Captures } from '../engine/captures';
import { isKubernetesLog } from '../core/meaning/recognition';
import { headPasses } from '../engine/inputs/paths';
import { type Address, addressOf, LOG_LANGUAGE, openDocument, uriOfTab, viewAddressOf } from './addresses';
import { quietly } from './messages';
import { forgetWarnings, type LogEvent, OpenLog } from './open-log';
import { setting } from './settings';

/** VS Code gives extensions no document for a file above this. */
export const MAX_DOCUMENT_BYTES = 50 * 2 ** 20;
const LOG_NAME = /\.(?:log|txt|jsonl|ndjson|out)(?:[.-][\d-]+)?$|(?<!\.tar)\.gz$/i;

/** The open logs. One lives as long as a tab shows it in some way. */
export class Logs implements vscode.Disposable {
  /** The log in front, or failing that, the last one that was. */
  active: OpenLog | undefined;
  readonly #logs = new Map<string, OpenLog>();
  /** Logs that something other than a text tab is showing, or is about to. */
  readonly #holds = new Map<object, OpenLog>();
  readonly #changed = new vscode.EventEmitter<{ log: OpenLog; event: LogEvent }>();
  readonly #activeChanged = new vscode.EventEmitter<void>();
  readonly onDidChange = this.#changed.event;
  /** Fires when another log becomes active, and when the active one changes. */
  readonly onDidChangeActive = this.#activeChanged.event;
  readonly #subscriptions: vscode.Disposable;
  readonly #captures: Captures;

  constructor(captures: Captures) {
    this.#captures = captures;
    const review = (): void => this.review();
    this.#subscriptions = vscode.Disposable.from(
      this.#changed,
      this.#activeChanged,
      vscode.window.tabGroups.onDidChangeTabs(review),
      vscode.window.tabGroups.onDidChangeTabGroups(review),
      vscode.workspace.onDidOpenTextDocument(review),
      vscode.workspace.onDidChangeTextDocument((event) => {
        for (const log of this.#logs.values())
          if (log.sourceUri?.toString() === event.document.uri.toString()) log.noteEdit(event);
      }),
      vscode.workspace.onDidChangeConfiguration((event) => {
        const affectsProfiles = event.affectsConfiguration('loopfold.profiles');
        if (affectsProfiles) forgetWarnings();
        for (const log of this.#logs.values()) {
          if (affectsProfiles) log.applyProfiles();
          else if (event.affectsConfiguration('loopfold')) this.#announce(log, 'options');
        }
      }),
    );
  }

  open(address: Address): OpenLog {
    let log = this.#logs.get(JSON.stringify(address));
    if (!log) {
      const capture = address.stream === undefined ? undefined : this.#captures.open(address.stream);
      const created: OpenLog = new OpenLog(address, (event) => this.#announce(created, event), capture);
      this.#logs.set(created.key, (log = created));
    }
    return log;
  }

  get all(): OpenLog[] {
    return [...this.#logs.values()];
  }

  byKey(key: string): OpenLog | undefined {
    return this.#logs.get(key);
  }

  /** The open log that a URI is the source of, or a view of. */
  existing(uri: vscode.Uri, countsViews = true): OpenLog | undefined {
    const view = viewAddressOf(uri);
    return view && !countsViews ? undefined : this.byKey(JSON.stringify(view?.log ?? addressOf(uri)));
  }

  /** The log of a document in one of our languages. */
  of(document: vscode.TextDocument): OpenLog | undefined {
    return document.languageId === LOG_LANGUAGE ? this.open(addressOf(document.uri)) : this.existing(document.uri);
  }

  /** The log that a command is meant for. One that was cancelled is read again. */
  wanted(): OpenLog {
    this.review();
    const log = this.active;
    if (!log) throw new Error('open an operator log first');
    if (log.stopped) log.restart();
    return log;
  }

  /** Keeps a log open without a text tab. */
  hold(log: OpenLog): vscode.Disposable {
    const ticket = {};
    this.#holds.set(ticket, log);
    return new vscode.Disposable(() => {
      this.#holds.delete(ticket);
      this.review();
    });
  }

  activate(log: OpenLog | undefined): void {
    if (log === this.active) return;
    this.active = log;
    this.#activeChanged.fire();
  }

  /** Closes the logs that no tab shows, and follows the tab in front. */
  review(): void {
    const shown = new Set(this.#holds.values());
    for (const tab of vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)) {
      const uri = uriOfTab(tab);
      const log = uri && this.existing(uri);
      if (log && (viewAddressOf(uri) || (openDocument(uri)?.languageId ?? LOG_LANGUAGE) === LOG_LANGUAGE))
        shown.add(log);
    }
    for (const log of this.#logs.values()) {
      if (shown.has(log)) continue;
      this.#logs.delete(log.key);
      log.dispose();
      if (log.address.stream !== undefined) void quietly(this.#captures.remove(log.address.stream));
    }
    const uri = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
    const inFront = uri && this.#logInTab(uri);
    void vscode.commands.executeCommand('setContext', 'loopfold.logInFront', inFront !== undefined);
    this.activate(inFront ?? (this.active && shown.has(this.active) ? this.active : [...shown].at(-1)));
  }

  /** The window is going, and its views may come back, so their captures stay. */
  dispose(): void {
    this.#subscriptions.dispose();
    for (const log of this.#logs.values()) log.dispose();
  }

  #logInTab(uri: vscode.Uri): OpenLog | undefined {
    const document = openDocument(uri);
    if (viewAddressOf(uri)) return this.existing(uri);
    if (document) return document.languageId === LOG_LANGUAGE ? this.of(document) : undefined;
    return this.existing(uri) ?? (setting('detectLogs') && isHiddenLog(uri) ? this.open(addressOf(uri)) : undefined);
  }

  #announce(log: OpenLog, event: LogEvent): void {
    this.#changed.fire({ log, event });
    if (log === this.active) this.#activeChanged.fire();
  }
}

let lastTurnedDown = '';

/** Whether a file that the editor will give us no document for is a log of ours. */
function isHiddenLog({ scheme, fsPath }: vscode.Uri): boolean {
  if (scheme !== 'file' || !LOG_NAME.test(fsPath) || fsPath === lastTurnedDown) return false;
  try {
    if (statSync(fsPath).size <= MAX_DOCUMENT_BYTES && !fsPath.endsWith('.gz')) return false;
    if (headPasses(fsPath, isKubernetesLog)) return true;
  } catch {
    // The editor itself tells the user of a file that cannot be read.
  }
  lastTurnedDown = fsPath;
  return false;
}
