import { Byte } from '../../bytes/ascii';
import { isSternObject, MALFORMED, member, readJsonMembers } from '../formats/json-members';
import { Rank, readLevel } from '../formats/levels';
import { type Line, Quoting } from '../formats/line';
import { enterByteArray, enterJsonString } from './json-string';
import type { Wrapper, Wrapping } from './wrapping';

const LINE_KEYS = ['textPayload', 'log'];
const TIME_KEYS = ['timestamp', 'time', '@timestamp', '__REALTIME_TIMESTAMP'];
const POD_KEYS = ['podName', 'pod_name', 'pod'];
/** Objects that hold the pod's name, outermost first. */
const LABEL_KEYS = ['resource', 'labels', 'kubernetes'];

/** A collector's JSON object around one line: Cloud Logging, logcli, stern, journalctl and Fluent Bit. */
export const envelope: Wrapper = {
  starts: '{',
  peel(line, wrapping) {
    line.fieldCount = 0;
    if (readJsonMembers(line, line.start, line.end) === MALFORMED) return false;
    const sternLine = isSternObject(line) ? member(line, ['message']) : undefined;
    const isNested = sternLine?.quoting === Quoting.None;
    const structured = isNested ? sternLine : member(line, ['jsonPayload']);
    const journalLine = member(line, ['MESSAGE']);
    const isBytes = journalLine?.quoting === Quoting.None && line.slab.bytes[journalLine.start] === Byte.OpenBracket;
    const text =
      journalLine ??
      sternLine ??
      member(line, LINE_KEYS) ??
      (member(line, ['labels', 'timestamp']) && member(line, ['line'])) ??
      (member(line, ['podName']) && member(line, ['message']));
    const payload = structured ?? (isBytes || text?.quoting === Quoting.Escaped ? text : undefined);
    if (!payload) return false;
    const { start, end } = payload;

    const time = member(line, TIME_KEYS);
    if (time) wrapping.stamp.readValue(line.slab, time.start, time.end);
    // Collectors call everything on standard error an error, so only a structured entry's severity is believed.
    const severity = structured && member(line, ['severity']);
    if (severity) wrapping.level = readLevel(line.slab, severity.start, severity.end);
    const isDocker = member(line, ['log']) && member(line, ['stream']) && line.fieldCount <= 4;
    readPod(line, wrapping);

    if (structured) enterStructured(line, wrapping, start, end);
    else if (isBytes) enterByteArray(line, wrapping, start, end);
    else if (!enterJsonString(line, wrapping, start, end) && isDocker) wrapping.isPiece = true;
    if (isDocker) wrapping.canSplit = true;
    return true;
  },
};

function readPod(line: Line, wrapping: Wrapping): void {
  let from = 0;
  for (const key of LABEL_KEYS) {
    const labels = member(line, [key], from) ?? member(line, [key]);
    if (!labels || line.slab.bytes[labels.start] !== Byte.OpenBrace) continue;
    from = line.fieldCount;
    readJsonMembers(line, labels.start, labels.end);
  }
  const pod = member(line, POD_KEYS);
  if (pod) wrapping.setPod(line.slab, pod.start, pod.end);
}

/** Cloud Logging keeps a JSON record as it is, but splits a klog line into `pid`, `source` and `message`. */
function enterStructured(line: Line, wrapping: Wrapping, start: number, end: number): void {
  line.fieldCount = 0;
  readJsonMembers(line, start, end);
  const message = member(line, ['message']);
  if (message && (line.fieldCount === 1 || (line.fieldCount <= 3 && member(line, ['pid'])))) {
    wrapping.isHeadless = wrapping.level !== Rank.None;
    enterJsonString(line, wrapping, message.start, message.end);
  } else line.show(line.slab, start, end, end);
}
