import type { Details } from '../baseline/difference';
import type { Alarm } from '../findings/finding';
import { oneLine } from '../syntax/payloads/printable';
import type { State } from '../meaning/profiles/vocabulary';
import { formatCount } from './words/units';

export type TreeIcon =
  | State
  | Alarm
  | 'quiet'
  | 'failed-before'
  | 'findings'
  | 'kind'
  | 'history'
  | 'runs'
  | 'line'
  | 'page'
  | 'differences'
  | Details['kind'];

/** A node as the editor shows it. `path` finds it again in a later analysis of the same log. */
export interface TreeItem extends Pick<TreeNode, 'difference' | 'isGood'> {
  readonly path: readonly string[];
  readonly label: string;
  readonly description: string;
  readonly tooltip: string;
  readonly icon: TreeIcon;
  readonly record: number | undefined;
  /** The value for an object filter, on nodes that stand for an object. */
  readonly object: string | undefined;
  readonly expansion: 'none' | 'closed' | 'open';
}

/** Children are made only when asked for, so a list can have a million. */
export interface NodeList {
  readonly length: number;
  at(index: number): TreeNode;
}

export interface TreeNode {
  /** Unique among its siblings. */
  readonly key: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly icon: TreeIcon;
  readonly record?: number;
  /** Whether `record` is the good run's. */
  readonly isGood?: boolean;
  /** The number of the difference whose cycles the node compares. */
  readonly difference?: number;
  readonly object?: string;
  readonly children?: () => NodeList;
  readonly isOpen?: boolean;
}

const PAGE_SIZE = 100;

export function listOf<T>(items: ArrayLike<T>, toNode: (item: T, index: number) => TreeNode): NodeList {
  return { length: items.length, at: (index) => toNode(items[index], index) };
}

export function fixed(nodes: readonly (TreeNode | false | undefined)[]): NodeList {
  return listOf(
    nodes.filter((node) => !!node),
    (node) => node,
  );
}

/** The children of the node at `path`. A long list comes as pages, and a long list of pages as pages of pages. */
export function childrenAt(root: NodeList, path: readonly string[]): TreeItem[] {
  let nodes = paged(root, 0, root.length);
  for (const key of path) {
    const children = nodes.find((node) => node.key === key)?.children?.();
    nodes = children ? paged(children, 0, children.length) : [];
  }
  return nodes.map(({ key, label, description = '', tooltip, icon, record, object, children, isOpen, ...rest }) => ({
    ...rest,
    path: [...path, key],
    label: oneLine(label),
    description: oneLine(description),
    tooltip: tooltip ?? oneLine(description ? `${label} — ${description}` : label),
    icon,
    record,
    object,
    expansion: children ? (isOpen ? 'open' : 'closed') : 'none',
  }));
}

function paged(list: NodeList, from: number, to: number): TreeNode[] {
  let step = 1;
  while (to - from > step * PAGE_SIZE) step *= PAGE_SIZE;
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, index): TreeNode => {
    const start = from + index * step;
    if (step === 1) return list.at(start);
    const end = Math.min(start + step, to);
    const children = (): NodeList => fixed(paged(list, start, end));
    return {
      key: `${start}+${step}`,
      label: `${formatCount(start + 1)} to ${formatCount(end)}`,
      icon: 'page',
      children,
      isOpen: start === 0,
    };
  });
}
