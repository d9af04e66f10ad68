import { Byte, DIGIT, skipWhile } from '../../bytes/ascii';
import type { Format } from './format';
import { Found, liftHeader } from './header';
import { isSternObject, MALFORMED, readJsonMembers } from './json-members';
import { Role } from './keys';
import { Rank } from './levels';
import { type Line, Quoting } from './line';

const TIME_AND_LEVEL = Found.Time | Found.Level;
const MILLISECOND_DIGITS = 13;

/** One JSON object a record: zap, logrus, slog, Kubernetes, ECS, tracing and others, told by key names alone. */
export const json: Format = {
  name: 'json',
  writtenBy: 'zap, logrus, slog, Kubernetes, ECS, tracing and others, told by their key names',
  sample: '{"level":"error","ts":"2024-03-05T10:15:30.120Z","msg":"sync failed"}',
  starts: '{',
  read(line) {
    const end = readJsonMembers(line, line.start, line.end);
    if (end === MALFORMED && line.fieldCount < 2) return false;
    const found = liftHeader(line);
    // A collector's object has a time and often a severity of its own, but the message is inside.
    if (found & Found.Envelope && !(found & Found.Message && found & Found.Level)) return false;
    if (!(found & Found.Message) && (found & TIME_AND_LEVEL) !== TIME_AND_LEVEL) return false;
    if (found === Number(Found.Message) && isSternObject(line)) return false;
    if (line.level === Rank.None && isKubernetesRecord(line)) line.level = Rank.Error;
    if (end !== MALFORMED) line.bodyStart = Math.min(line.slab.bytes[end] === Byte.Comma ? end + 1 : end, line.end);
    return true;
  },
};

/** Kubernetes' own JSON starts with `ts` in milliseconds, and marks an error only by leaving out `v`. */
function isKubernetesRecord(line: Line): boolean {
  const { role, quoting, start, end, keyStart, keyEnd } = line.fields[0];
  const { bytes } = line.slab;
  if (role !== Role.Header || quoting !== Quoting.None || keyEnd - keyStart !== 'ts'.length) return false;
  return (
    skipWhile(bytes, start, end, DIGIT) - start === MILLISECOND_DIGITS &&
    (!line.caller.isEmpty || bytes[start + MILLISECOND_DIGITS] === Byte.Dot)
  );
}
