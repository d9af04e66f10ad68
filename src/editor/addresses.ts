import { posix, sep } from 'node:path';
import * as vscode from 'vscode';
import type { BundlePart } from '../engine/protocol';
import type { BaselineAddress } from '../engine/baseline-source';

export const LOG_LANGUAGE = 'loopfold';
export const VIEW_LANGUAGE = 'loopfold-view';
export const VIEW_SCHEME = 'loopfold';

/** Which log is meant. It travels in the URIs of our virtual documents, as its key. */
export interface Address {
  readonly name: string;
  /** Files or folders on the machine that the extension runs on. */
  readonly paths: readonly string[];
  readonly follows?: boolean;
  /** Set if the paths are read as a bundle. */
  readonly bundle?: BundlePart;
  /** The URI of a document that is not such a file. */
  readonly document?: string;
  /** Tells apart streams, also those from before a reload, and names the capture. */
  readonly stream?: number;
  /** The good run. With one, this is a comparison: a view of its own, beside the log's plain one. */
  readonly baseline?: BaselineAddress;
}

/** Whether `address` is a comparison, and `file` is a file of one of its runs. */
export function isComparisonOf({ baseline, paths, document }: Address, file: Address): boolean {
  if (!baseline || file.baseline) return false;
  if (file.document) return file.document === document;
  const roots = 'path' in baseline ? [...paths, baseline.path] : paths;
  return file.paths.length === 1 && roots.some((root) => (file.paths[0] + sep).startsWith(root + sep));
}

export function titleOf({ name, baseline }: Address): string {
  return baseline ? `${name} vs ${baseline.name}` : name;
}

export function addressOf(uri: vscode.Uri): Address {
  const name = posix.basename(uri.path);
  return uri.scheme === 'file' ? { name, paths: [uri.fsPath] } : { name, paths: [], document: uri.toString() };
}

/** What a virtual document shows of its log. */
export type ViewAddress = { readonly log: Address } & (
  { readonly window?: undefined } | { readonly file: number; readonly window: number }
);

/** The manifest gives documents their language by these endings. */
export function condensedUri(log: Address): vscode.Uri {
  return viewUri(`${titleOf(log)} (condensed)`, { log });
}

export function rawLinesUri(log: Address, name: string, file: number, window: number): vscode.Uri {
  return viewUri(`${name} (raw lines)`, { log, file, window });
}

function viewUri(title: string, view: ViewAddress): vscode.Uri {
  return vscode.Uri.from({ scheme: VIEW_SCHEME, path: `/${title.replaceAll('/', '∕')}`, query: JSON.stringify(view) });
}

export function viewAddressOf(uri: vscode.Uri): ViewAddress | undefined {
  return uri.scheme === VIEW_SCHEME ? (JSON.parse(uri.query) as ViewAddress) : undefined;
}

export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const { input } = tab ?? {};
  if (input instanceof vscode.TabInputTextDiff) return input.modified;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

export function tabOf(uri: vscode.Uri): vscode.Tab | undefined {
  const text = uri.toString();
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).find((tab) => uriOfTab(tab)?.toString() === text);
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const text = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === text);
}
