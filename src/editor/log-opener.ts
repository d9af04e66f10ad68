import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Destination } from '../engine/bundle/bundle-queries';
import { LogClosed } from '../engine/worker-client';
import type { Address } from './addresses';
import type { CondensedView } from './condensed-view';
import type { Logs } from './logs';
import { inert } from './messages';
import type { OpenLog } from './open-log';

/** A read that is over sooner than this needs no notification. */
const PATIENCE = 400;

/** Opens logs in their condensed views. A bundle has no tab until it is read, so a notification stands in for one. */
export class LogOpener {
  constructor(
    readonly logs: Logs,
    readonly condensed: CondensedView,
  ) {}

  async show(address: Address, page = address.follows ? Infinity : undefined): Promise<void> {
    await this.#with(address, (log) => this.condensed.show(log, page));
  }

  /** Shows all of a bundle's logs, or a component's at one of its lines. Undefined if that could not be read. */
  showPart(
    { address: { name, paths, baseline } }: OpenLog,
    part: Exclude<Destination, { file: number }>,
    viewColumn?: vscode.ViewColumn,
  ): Promise<OpenLog | undefined> {
    const address: Address =
      part === 'merged'
        ? { name: `${name}, merged`, paths, bundle: part }
        : { name: `${part.label}, ${name}`, paths, bundle: { component: part.component }, baseline };
    return this.#with(address, async (log) => {
      const record = part !== 'merged' && part.spot ? await log.ask('recordOfSpot', part.spot) : undefined;
      await this.condensed.show(log, record, viewColumn ? { viewColumn } : {});
    });
  }

  /** The log for a command that needs records. A bundle has none of its own, so its merged logs are shown. */
  async withRecords(log: OpenLog, viewColumn?: vscode.ViewColumn): Promise<OpenLog> {
    const merged = log.isBundle ? await this.showPart(log, 'merged', viewColumn) : log;
    if (!merged) throw new LogClosed();
    return merged;
  }

  async #with(address: Address, show: (log: OpenLog) => Promise<void>): Promise<OpenLog | undefined> {
    const log = this.logs.open(address);
    const hold = this.logs.hold(log);
    try {
      if (log.stopped) log.restart();
      if (address.bundle) await this.#untilRead(log);
      if (log.stopped) return undefined;
      await show(log);
      return log;
    } finally {
      hold.dispose();
    }
  }

  /** Also ends when the read fails or is cancelled. */
  async #untilRead(log: OpenLog): Promise<void> {
    const read = log.ask('check', log.options).then(
      () => true,
      () => true,
    );
    if (await Promise.race([read, setTimeout(PATIENCE, false)])) return;
    const title = inert(`Reading ${log.address.name}`);
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    await vscode.window.withProgress(options, async (progress, token) => {
      let shown = 0;
      const subscriptions = vscode.Disposable.from(
        token.onCancellationRequested(() => log.stop('Reading was stopped.')),
        this.logs.onDidChange(() => {
          const percent = Math.floor((log.progress ?? 0) * 100);
          if (percent > shown) progress.report({ message: `${percent}%`, increment: percent - shown });
          shown = Math.max(shown, percent);
        }),
      );
      await read;
      subscriptions.dispose();
    });
  }
}
