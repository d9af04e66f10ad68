/** A number or a duration, and what it means. */
export interface Scalar {
  readonly text: string;
  readonly meaning: string;
}

/** Room for the longest scalar and the words that introduce it. */
const CONTEXT_LENGTH = 64;
const TOKEN = /-?[\wµμ](?:[\wµμ-]|\.(?=\d)|(?<=\de)\+)*/g;

const EXIT_CODE_LEAD = /(?:exit(?:ed)?[ _-]?(?:with )?(?:code|status)|exit(?:ed)?(?: with)?|return ?code)\W{1,12}$/i;
const EXIT_CODES: Readonly<Record<number, string>> = {
  0: 'success',
  1: 'the program reported an error',
  2: 'wrong usage, or a Go panic',
  126: 'the command could not be run',
  127: 'the command was not found',
  128: 'often a container that could not start',
  255: 'the program reported an error, or returned -1',
};
const SIGNAL_BASE = 128;
const SIGNALS = 'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM'.split(' ');
const SIGNAL_CAUSES: Readonly<Record<string, string>> = {
  KILL: ', often out of memory or past its grace period',
  SEGV: ', an invalid memory access',
  TERM: ', asked to stop',
};

const NOT_A_TIME_LEAD = /(?:version|id|rv|bytes|size|memory|storage|count|hash|user|group|duration)\W{1,12}$/i;
const EPOCH_UNITS = [
  ['seconds', 1],
  ['milliseconds', 1e3],
  ['microseconds', 1e6],
  ['nanoseconds', 1e9],
] as const;
/** 2001 to 2049. A number outside is more likely something else. */
const EPOCH_SECONDS = { min: 1e9, max: 2.5e9 };

const DURATION = /^-?(?:\d+h)?(?:\d+m)?\d+(?:\.\d+)?[nµμum]?s$|^-?\d+h(?:\d+m)?$/;
const SECONDS_IN: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 1e-3, ns: 1e-9 };
const MICROSECOND = 1e-6;
const SPOKEN_UNITS = [
  ['day', 86400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Explains the exit code, epoch time or Go duration at a column. */
export function scalarAt(line: string, column: number): Scalar | undefined {
  const from = Math.max(0, column - CONTEXT_LENGTH);
  const context = line.slice(from, column + CONTEXT_LENGTH);
  for (const { 0: text, index } of context.matchAll(TOKEN)) {
    if (column - from < index || column - from > index + text.length) continue;
    const lead = context.slice(0, index);
    const meaning = explainExitCode(text, lead) ?? explainEpoch(text, lead) ?? explainDuration(text);
    return meaning === undefined ? undefined : { text, meaning };
  }
  return undefined;
}

function explainExitCode(text: string, lead: string): string | undefined {
  if (!/^\d{1,3}$/.test(text) || !EXIT_CODE_LEAD.test(lead)) return undefined;
  const code = Number(text);
  const signal = SIGNALS[code - SIGNAL_BASE - 1];
  if (signal) return `exit code: SIG${signal} (${SIGNAL_BASE} + ${code - SIGNAL_BASE})${SIGNAL_CAUSES[signal] ?? ''}`;
  return `exit code: ${EXIT_CODES[code] ?? 'a failure whose meaning the program defines'}`;
}

function explainEpoch(text: string, lead: string): string | undefined {
  if (!/^\d+(?:\.\d+)?(?:e\+?\d+)?$/.test(text) || NOT_A_TIME_LEAD.test(lead)) return undefined;
  for (const [unit, perSecond] of EPOCH_UNITS) {
    const seconds = Number(text) / perSecond;
    if (seconds < EPOCH_SECONDS.min || seconds >= EPOCH_SECONDS.max) continue;
    // Rounding to microseconds first keeps .123 from becoming .122.
    const time = new Date(Math.round(seconds * 1e6) / 1e3).toISOString().replace('T', ' ');
    return `as epoch ${unit}: ${time.replace(/(?:\.000)?Z/, ' UTC')}`;
  }
  return undefined;
}

function explainDuration(text: string): string | undefined {
  if (!DURATION.test(text)) return undefined;
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)(\D+)/g)) {
    total += Number(amount) * (SECONDS_IN[unit] ?? MICROSECOND);
  }
  const sign = text.startsWith('-') ? '-' : '';
  const parts: string[] = [];
  let rest = total;
  for (const [unit, seconds] of SPOKEN_UNITS) {
    if (rest >= seconds) parts.push(counted(Math.floor(rest / seconds), unit));
    rest %= seconds;
  }
  if (parts.length === 0) return `duration: ${sign}${counted(total, 'second')}`;
  if (rest > 0) parts.push(counted(rest, 'second'));
  return `duration: ${sign}${parts.join(' ')} (${sign}${counted(total, 'second')})`;
}

function counted(amount: number, unit: string): string {
  return `${amount.toFixed(9).replace(/\.?0+$/, '')} ${unit}${amount === 1 ? '' : 's'}`;
}
