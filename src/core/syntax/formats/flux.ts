import { BLANK, Byte, byteSet, DIGITS, find, hasText, LOWER, skipUntil, UPPER } from '../../bytes/ascii';
import type { Format } from './format';
import { readDateAndLevel } from './header';
import { Role } from './keys';
import { readRawMessage } from './pairs';

const CAPITAL = byteSet(UPPER);
const LOWER_CASE = byteSet(LOWER);
/** Only a space parts a message from its error, so they can be told apart only where the message is known. */
const FAILED_CYCLE = 'Reconciler error';

/** `time level Kind/name.namespace - message error`. */
export const flux: Format = {
  name: 'flux',
  writtenBy: '`flux logs`',
  sample: '2024-03-05T10:15:30.120Z error Widget/alpha.demo - sync failed',
  starts: DIGITS,
  impliedKeys: ['object.ref', 'error'],
  colours: {
    match: String.raw`(?<=[\dZ] )(debug|info|error)( [A-Z]\S*+ - )(.*)`,
    groups: ['level', 'quiet', 'message'],
  },
  read(line) {
    const { bytes } = line.slab;
    const start = readDateAndLevel(line) + 1;
    if (start === 0 || LOWER_CASE[bytes[start - 2]] !== 1 || CAPITAL[bytes[start]] !== 1) return false;
    const end = skipUntil(bytes, start, line.firstEnd, BLANK);
    if (!hasText(bytes, end, line.firstEnd, ' - ')) return false;
    if (find(bytes, start, end, Byte.Slash) < end) line.addImpliedField('object.ref', Role.Content, start, end);
    else line.logger.set(start, end);
    readRawMessage(line, end + ' - '.length);
    const { message } = line;
    if (hasText(bytes, message.start, message.end, `${FAILED_CYCLE} `)) {
      line.addImpliedField('error', Role.Content, message.start + FAILED_CYCLE.length + 1, message.end);
      message.end = message.start + FAILED_CYCLE.length;
    }
    return true;
  },
};
