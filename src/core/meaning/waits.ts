import type { Entry } from '../syntax/entry';

const MAX_LENGTH = 200;
const WAIT =
  /\b(?:(?:waiting|wait) (?:for|on|until|till)|awaiting|still (?:waiting|pending)|(?:not|n't) (?:yet )?(?:ready|available|bound|established)|not yet \w+ed|not \w+ed yet)\b/i;
/** Waiting for the clock, for work or for a person is what a healthy program does all day. */
const IDLING =
  /\b(?:next|ticks?|timer|interval|period|resync|cron|schedule|window|cool-?down|back-?off|ttl|expir\w+|events?|changes?|signals?|work|messages?|requests?|(?:new|incoming|more) \w+|lease|leader\w*|caches?|suspen\w+|paused?|approv\w+|manual\w*|skip\w*|ignor\w+|timeout|timed out|(?:done|finished|stopped|no longer|not|without) waiting)\b|\bwait\w* for \d[\d.]* ?(?:m?s|m|h|sec\w*|min\w*)\b/i;

/** Whether a message says that work is held up until something else happens. */
export function soundsLikeWait({ message }: Entry): boolean {
  if (!WAIT.test(message.slice(0, MAX_LENGTH))) return false;
  // Not in a name, as in `event-router`.
  const words = message.slice(0, MAX_LENGTH).replace(/\S*[a-z][-/.=]\w\S*|"[^"]*"/gi, '_');
  return WAIT.test(words) && !IDLING.test(words);
}
