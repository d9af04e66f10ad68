import type { Entry } from '../syntax/entry';

/** What a record says was done to something. */
export interface Write {
  readonly action: 'create' | 'delete' | 'set';
  /** It tells of a status, which follows from other things, rather than of a change that someone makes. */
  readonly isStatus: boolean;
  /** The words for what was acted on, in lower case. */
  readonly target: readonly string[];
  /** The message's words, and the fields that bear on what was done. */
  readonly words: readonly string[];
  readonly fields: ReadonlyMap<string, string>;
}

const MAX_LENGTH = 300;
const VERB =
  /(?<![\w./-])(?:((?:re-?)?creat(?:ed|ing)|add(?:ed|ing))|(delet(?:ed|ing)|remov(?:ed|ing)|prun(?:ed|ing))|(?:re)?set(?:ting)?|(?:updat|(?:re)?scal|chang|resiz|restor|overrid|enforc)(?:ed|ing)|(?:patch|revert|switch|mark|correct|adjust|transition)(?:ed|ing)|became)(?![\w/-])/i;
const NOT_DONE = /\b(?:not?|skip\w*|already|would|if|whether|or|check\w*|wait\w*|being|fail\w*|error|event|nothing)\b/i;
/** What a program makes for itself and throws away, or only measures. */
const OWN_BUSINESS =
  /\b(?:temp\w*|tmp|lock|lease|probe|canary|session|connection|client|watch\w*|\w*queue|cache|timer|metrics?|gauge|usage|stats|expectations?)\b/i;
const STATUS = /\b(?:status|state|phase|condition|became|transition\w*|ready|health\w*)\b/i;
const FILLER =
  /^(?:an?|the|it|one|new|old|missing|stale|orphan(?:ed)?|unwanted|unused|unexpected|unmanaged|extra|obsolete|existing|successfully|was|has|been)$/;
const END_OF_TARGET = /^(?:for|because|as|from|to|in|on|of|since|that|which|with|by|due|not|and|after)$/;
/** Who did it, and why. */
const CIRCUMSTANCE =
  /^(?:controller|reconcile|component|logger|caller|worker|source|reason|cause|by$|actor|(?:field)?manager)/i;
const VALUE_KEY =
  /^(?:old|new|from|to|prev|current|desired|want|actual|expected)(?!.*name)|(?:value|replicas|image|version|tag|status|state|phase|size|limit|mode|policy|weight|enabled|paused|suspend(?:ed)?|ready|timeout)$/i;
const LEADS_TO_VALUE = /^(?:to|from|as|is|now|became)$/i;
const ARROW = /^(?:[-=]>|→)$/;
/** It does not say what it is the value of. */
const BARE_VALUE_KEY = /^(?:value|from|to|old|new|status|state)$/i;
const SWITCH = /^(?:up|down|on|off|true|false|enabled|disabled)$/i;
/** Work that comes round passes through these each time. */
const PASSING_STATE =
  /^(?:idle|busy|done|started|finished|completed?|in[-_]?progress|(?:reconcil|sync|progress|process|updat|check|refresh)ing)$/i;

function wordsOf(text: string): string[] {
  return text.match(/[-=]>|[=→]|[\w*](?:[\w*./:@-]*[\w*])?/g) ?? [];
}

/** Undefined unless the record tells of a write. `ownName` is its object's, which becomes `*`. */
export function writeOf({ message, fields }: Entry, ownName = ''): Write | undefined {
  const relative = (text: string): string => (ownName ? text.replaceAll(ownName, '*') : text);
  const text = message.slice(0, MAX_LENGTH);
  const clause = text.split(/[,;.] /).find((each) => VERB.test(each));
  if (clause === undefined) return undefined;
  const verb = VERB.exec(clause)!;
  const [lead, rest] = [clause.slice(0, verb.index), clause.slice(verb.index + verb[0].length)];
  const targetIn = (part: string): string[] => {
    const words = wordsOf(relative(part).toLowerCase()).filter((word) => !FILLER.test(word));
    const end = words.findIndex((word) => END_OF_TARGET.test(word));
    return end < 0 ? words : words.slice(0, end);
  };
  const prose = clause.replace(/(?<!\S)\S*\w[-/.]\w\S*/g, '');
  const ownLead = lead.slice(lead.lastIndexOf(': ') + 1);
  if (NOT_DONE.test(ownLead) || /^ (?:or|up a|event)\b/.test(rest) || OWN_BUSINESS.test(prose)) return undefined;
  return {
    action: verb[1] ? 'create' : verb[2] ? 'delete' : 'set',
    isStatus: STATUS.test(prose),
    target: [rest, ownLead, text.slice(0, text.indexOf(clause))].map(targetIn).find(({ length }) => length > 0) ?? [],
    words: wordsOf(relative(text)),
    fields: new Map(fields.flatMap(({ key, value }) => (CIRCUMSTANCE.test(key) ? [] : [[key, relative(value)]]))),
  };
}

/** What two records of one write have in common. Undefined if they are about different things, as generated names are. */
export function steadyPartOf(one: Write, other: Write): Write | undefined {
  const fields = new Map([...one.fields].filter(([key, value]) => other.fields.get(key) === value));
  const namesAnother = [...one.fields].some(
    ([key, value]) => !fields.has(key) && /^[a-z*][\w*./]*-[\w*./-]+$/.test(value) && !/id$/i.test(key),
  );
  if (namesAnother || one.target.join() !== other.target.join()) return undefined;
  return { ...one, fields, words: one.words.map((word, at) => (word === other.words[at] ? word : '')) };
}

/** Whether a write names the value that it replaces. To be made again, it must have been undone. */
export function replacesValue({ action, isStatus, words, fields }: Write): boolean {
  const valueUnder = (key: RegExp): string | undefined => [...fields].find(([each]) => key.test(each))?.[1];
  const at = words.findIndex((word, index) => ARROW.test(word) || (word === 'to' && words[index - 2] === 'from'));
  const [old, now] =
    at > 0 ? [words[at - 1], words.at(at + 1)] : [valueUnder(/^(?:old|from$|previous)/), valueUnder(/^(?:new|to$)/)];
  return (
    action === 'set' &&
    !isStatus &&
    !!old &&
    !!now &&
    old !== now &&
    !PASSING_STATE.test(old) &&
    !PASSING_STATE.test(now)
  );
}

/** If each of two writes undoes the other: the keys of the fields that hold the value, which may be none. */
export function undoing(one: Write, other: Write): string[] | undefined {
  const keys = [...one.fields].flatMap(([key, value]) => ((other.fields.get(key) ?? value) === value ? [] : key));
  const actions = [one.action, other.action].sort().join();
  const undoes =
    actions === 'create,delete'
      ? keys.length === 0 && haveOneTarget(one, other)
      : actions === 'set,set' && setOneThingApart(one, other, keys);
  return undoes ? keys : undefined;
}

/** One may say more of it than the other. */
function haveOneTarget(one: Write, other: Write): boolean {
  const [shorter, longer] = [one.target, other.target].sort((a, b) => a.length - b.length);
  const [fewer, more] = [one, other].map(({ words }) => words.filter(isName)).sort((a, b) => a.length - b.length);
  const isWithin = (part: readonly string[], whole: readonly string[]): boolean =>
    part.every((word) => whole.includes(word));
  return (shorter.length > 0 || longer.length === 0) && isWithin(shorter, longer) && isWithin(fewer, more);
}

/** Whether two writes give one thing different values. `keys` are the fields in which they differ. */
function setOneThingApart(one: Write, other: Write, keys: readonly string[]): boolean {
  if (!keys.every((key) => VALUE_KEY.test(key) || isSetByName(one, key))) return false;
  const [a, b] = [one, other].map(({ words, fields }) => {
    const frame = words.filter((_, at) => !isValueAt(words, at));
    return {
      frame: frame.join(),
      names: frame.filter(isName).join(),
      values: [...words.filter((_, at) => isValueAt(words, at)), ...keys.map((key) => fields.get(key)!)],
    };
  });
  const differ = a.values.length > 0 && b.values.length > 0 && a.values.join() !== b.values.join();
  if (!differ || [...a.values, ...b.values].some((value) => PASSING_STATE.test(value))) return false;
  if (a.frame === b.frame) return true;
  // Two writers have their own words, so a target or a key must show that they mean one thing.
  const haveTellingKey = keys.some((key) => !BARE_VALUE_KEY.test(key));
  const isOtherWriter = one.words[0] !== other.words[0];
  return isOtherWriter && a.names === b.names && (haveTellingKey || one.target.join() === other.target.join());
}

/** As `tier` in "Setting tier". */
function isSetByName({ words }: Write, key: string): boolean {
  return (
    words.length === 2 &&
    /^(?:(?:re)?set|chang|switch|revert)/i.test(words[0]) &&
    words[1].toLowerCase() === key.toLowerCase()
  );
}

function isValueAt(words: readonly string[], at: number): boolean {
  const [label = '', before = '', word = '', after = ''] = [-2, -1, 0, 1].map(
    (step) => words[at + step] as string | undefined,
  );
  if (SWITCH.test(word) || LEADS_TO_VALUE.test(before) || ARROW.test(before) || ARROW.test(after)) return true;
  return before === '=' ? VALUE_KEY.test(label) : /^\d/.test(word) && VALUE_KEY.test(before);
}

function isName(word: string): boolean {
  return /[\d/-]/.test(word) && !ARROW.test(word);
}
