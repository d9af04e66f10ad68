import { posix } from 'node:path';
import * as vscode from 'vscode';
import { titleOf, uriOfTab } from './addresses';
import type { OpenLog } from './open-log';

/** A log's name, with as many of its folders as tell it from the other open files: every container has a `0.log`. */
export function nameOf({ address, sourceUri }: OpenLog): string {
  if (!sourceUri || address.baseline) return titleOf(address);
  const others = vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs.flatMap((tab) => uriOfTab(tab)?.path ?? []))
    .filter((path) => path !== sourceUri.path);
  const folders = posix.dirname(sourceUri.path).split('/');
  let { name } = address;
  while (folders.length > 0 && others.some((path) => path.endsWith(`/${name}`))) name = `${folders.pop()}/${name}`;
  return name;
}
