import { DUMP_SECTION } from '../../core/bundle/contents';
import type { Container } from '../../core/bundle/layouts';
import { forEachLine, type Range } from './ranges';

const MARKER = /==== (START|END) logs for container (\S+) of pod ([^/\s]+)\/(\S+) ====\s*$/;
const EQUALS = '='.charCodeAt(0);
const SPACE = ' '.charCodeAt(0);
const MAX_MARKER_BYTES = DUMP_SECTION.length + 500;

/** A container's log, or with no `section`, what stands between two of them. */
export interface DumpPart {
  readonly range: Range;
  readonly firstLine: number;
  readonly section: Container | undefined;
}

/** Cuts the output of `kubectl cluster-info dump` at its markers. An end marker can start in mid-line. */
export function splitDump(range: Range): DumpPart[] {
  const parts: DumpPart[] = [];
  let open: { start: number; firstLine: number; section?: Container } = { start: 0, firstLine: 0 };
  const close = (end: number): void => {
    const { start, firstLine, section } = open;
    if (end > start)
      parts.push({ range: { file: range.file, start: range.start + start, size: end - start }, firstLine, section });
  };
  let lines = 0;
  forEachLine(range, (bytes, start, end, position) => {
    lines++;
    let last = end - 1;
    while (last > start && bytes[last] <= SPACE) last--;
    if (bytes[last] !== EQUALS) return;
    const from = Math.max(start, end - MAX_MARKER_BYTES);
    const marker = MARKER.exec(bytes.toString('latin1', from, end));
    if (!marker) return;
    const [, edge, container, namespace, pod] = marker;
    close(position + from - start + marker.index);
    open = {
      start: position + end - start + 1,
      firstLine: lines,
      section: edge === 'START' ? { namespace, pod, container } : undefined,
    };
  });
  close(range.size);
  return parts;
}
