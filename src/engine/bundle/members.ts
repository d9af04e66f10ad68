import type { LogPart } from '../../core/bundle/components';
import type { Content } from '../../core/bundle/contents';
import { placementOf } from '../../core/bundle/layouts';
import type { Range } from './ranges';

/** A file of a bundle, or a section of one, that can be read again. */
export interface Member extends LogPart {
  readonly content: Exclude<Content, 'dump'>;
  readonly range: Range;
}

/** The leading folders that all paths share and no layout needs, so that an archive and its folder name files alike. */
export function commonRootOf(paths: readonly string[]): string {
  const parentOf = (path: string): string => path.replace(/[^/]*\/?$/, '');
  const placed = paths.filter(placementOf);
  let root = parentOf(paths[0] ?? '');
  while (
    root &&
    !(paths.every((path) => path.startsWith(root)) && placed.every((path) => placementOf(path.slice(root.length))))
  )
    root = parentOf(root);
  return root;
}
