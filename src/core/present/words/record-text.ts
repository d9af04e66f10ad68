import type { KubeObject } from '../../analysis/kube-object';
import { lookalikeOf } from '../../analysis/lines';
import type { RecordEntry } from '../../index/record-reader';
import { saysFailure } from '../../meaning/failures';
import { Routine, routineOf, transitionIn } from '../../meaning/routine';
import type { Problem } from '../../meaning/statement';
import { Guess } from '../../patterns/guesses';
import { briefValue, type Describer } from './describer';
import { type Difference, differencesOf, joinedWithin, readable } from './differences';
import type { PiecedPart } from './pieces';
import { isSampled, isShared, type Peers, spreadOfPart } from './spread';
import { counted, formatCount, headOf, shortened } from './units';
import { shortenedError } from './error-text';

/** How many differences are added to a line that would hide them, and how much of each. */
const MAX_POINTED_OUT = 2;
const EXCERPT_LENGTH = 72;
/** Records that differ in more words than this are different things, and no copies. */
const MAX_LOOKALIKE_PIECES = 2;
/** A shorter value may stand in a line by chance. */
const MIN_TELLING_LENGTH = 4;
/** An error's own fields get this much room beyond its text. */
const ERROR_FIELDS_LENGTH = 70;
/** How much of a line's start stays when its point is further on. */
const OPENING_LENGTH = 36;

/** Part of a row's text. */
export interface Phrase {
  readonly text: string;
  /** The word that it begins with, or the tone that it has without one. */
  readonly flag?: Exclude<Problem['gravity'], 'note'>;
  /** It only stands in for what is not known yet or not told. */
  readonly isStandIn?: boolean;
}

export interface Manner {
  /** The length to keep to, but for what is new in the record. */
  readonly length: number;
  /** The record that it is a changed form of. Their differences stay in sight. */
  readonly before?: number;
  readonly peers?: Peers;
}

/** A record in one line, after its flag if it is a problem. */
export function flagged(describer: Describer, record: number, manner: Manner): Phrase {
  const gravity = describer.analysis.log.statementOf(record).problem?.gravity;
  const text = sayRecord(describer, record, manner);
  if (!gravity || gravity === 'note') return { text };
  // The log's own "Error:" would say it twice.
  return { text: `${gravity}: ${text.replace(/^(?:error|warning):? /i, '')}`, flag: gravity };
}

/** A record in one line: its headline, then its fields, the most telling first. */
export function sayRecord(describer: Describer, record: number, { length, before, peers }: Manner): string {
  const { analysis } = describer;
  const object = analysis.objectOf(record);
  const parts = describer.pieces(record);
  const differences = changesIn(describer, record, before, peers) ?? differencesFromLookalike(describer, record, peers);
  const spreads = new Map(parts.map((part) => [part, spreadOfPart(describer, part, peers)]));
  const entry = describer.entry(record);
  const fields = [...entry.fields];
  for (const [{ index }, { text }] of spreads)
    if (index >= 0 && text !== undefined) fields[index] = { ...fields[index], value: text };
  const headline = describer.headline({ ...entry, message: spreads.get(parts[0])!.text!, fields }, object, entry);

  const isProblem = analysis.log.statementOf(record).problem !== undefined;
  let text = (isProblem ? shortenedProblem : shortenedLine)(headline, length);
  const room = isProblem ? Math.max(length, text.length + ERROR_FIELDS_LENGTH) : length;
  const shownWhole = new Set<string>();
  let isCut = false;
  for (const part of tellingParts(describer, entry, object, parts, differences)) {
    const value = spreads.get(part)!.text;
    if (value === undefined) continue;
    const pair = ` ${part.key}=${briefValue(value)}`;
    if (text.length + pair.length > room) isCut = true;
    else text += pair;
    if (text.endsWith(pair) && !pair.includes(' … ')) shownWhole.add(part.key);
  }

  const summedUp = [...spreads.values()].flatMap(({ slots }) => slots);
  const isShown = ({ key, now = '', excerpt, pieces }: Difference): boolean =>
    shownWhole.has(key) ||
    text.includes((now.length > MIN_TELLING_LENGTH ? now : excerpt).slice(0, EXCERPT_LENGTH)) ||
    pieces.some(({ slot, place }) => summedUp.includes(slot) || summedUp.includes(place));
  // One value that changed in several places is one change.
  const isFirst = ({ key, old, now }: Difference, index: number): boolean =>
    differences.findIndex((other) => other.old === old && other.now === now && other.key === key) === index;
  // What only this record has is told only if it breaks a habit.
  const mayBeTold = (difference: Difference, index: number): boolean =>
    (index === 0 && analysis.sayings.breaks.has(record)) || holdsForAll(describer, record, difference, peers);
  const hidden = joinedWithin(
    differences.filter((each, index) => isFirst(each, index) && !isShown(each) && mayBeTold(each, index)),
    EXCERPT_LENGTH,
  );
  const untold = hidden.length > MAX_POINTED_OUT ? ` +${counted(hidden.length - MAX_POINTED_OUT, 'more change')}` : '';
  const told = hidden.slice(0, MAX_POINTED_OUT);
  const rest = told.map((each) => pointedOut(each, text)).join('') + untold;
  const isOwn = told.some((each) => !holdsForAll(describer, record, each, peers));
  const variants = Math.max(...[...spreads.values()].map((spread) => spread.variants));
  const variety = variants > 1 ? ` (${formatCount(variants)}${peers && isSampled(peers) ? '+' : ''} variants)` : '';
  return `${text}${isOwn ? ` (the first:${rest})` : rest || (isCut ? ' …' : '')}${variety}`.trimStart();
}

/** A transition is the point of its line, wherever it stands. */
function shortenedLine(line: string, length: number): string {
  const [text, transition] = [shortened(line, length), transitionIn(line)];
  if (transition === undefined || text.includes(transition)) return text;
  const at = line.indexOf(transition);
  const opening = at > OPENING_LENGTH ? `${headOf(line, OPENING_LENGTH)} … ` : line.slice(0, at);
  const room = Math.max(length - opening.length - transition.length, OPENING_LENGTH);
  return opening + transition + shortened(line.slice(at + transition.length), room);
}

/** An opening such as "Failed to sync" only leads up to the root. One that tells of an action is news itself. */
function shortenedProblem(line: string, length: number): string {
  const text = shortenedError(line, length);
  const [lead] = line.split(': ', 1);
  const isAction = routineOf(lead) === Routine.Work && !saysFailure(lead) && !/\berr/i.test(lead);
  return isAction && text.startsWith('… ') ? `${headOf(lead, OPENING_LENGTH)} ${text}` : text;
}

/** Whether all of a record's peers have what is new in it. */
export function holdsForAll(
  describer: Describer,
  record: number,
  { pieces }: Difference,
  peers: Peers | undefined,
): boolean {
  if (!peers) return true;
  if (pieces.length === 0) return !standsForOthers(describer, record, peers);
  return pieces.every((piece) => isShared(describer, piece, peers));
}

/** How a record departs from a habit, and then from the record that it is a changed form of, if it does either. */
function changesIn(
  describer: Describer,
  record: number,
  before: number | undefined,
  peers: Peers | undefined,
): Difference[] | undefined {
  const habit = describer.analysis.sayings.breaks.get(record)?.from;
  if (habit === undefined) return before === undefined ? undefined : newIn(describer, record, before);
  // A habit was found by its words alone, and the break comes first among the differences from it.
  const broken = newIn(describer, record, habit).slice(0, 1);
  if (standsForOthers(describer, record, peers)) return broken;
  const isBreak = ({ key, now }: Difference): boolean => broken.some((each) => each.key === key && each.now === now);
  return [...broken, ...newIn(describer, record, before).filter((each) => !isBreak(each))];
}

/** A record that is all but a copy of the last one like it would seem to repeat it. */
function differencesFromLookalike(describer: Describer, record: number, peers: Peers | undefined): Difference[] {
  if (standsForOthers(describer, record, peers)) return [];
  const differences = newIn(describer, record, lookalikeOf(describer.analysis, record));
  return differences.length === 1 && differences[0].pieces.length <= MAX_LOOKALIKE_PIECES ? differences : [];
}

function newIn(describer: Describer, record: number, unlike: number | undefined): Difference[] {
  return unlike === undefined ? [] : differencesOf(describer, unlike, record).filter(({ now }) => now !== undefined);
}

/** Whether some of a record's peers say something else, so that what is new in it may not hold for them. */
export function standsForOthers(
  { analysis: { sayings } }: Describer,
  record: number,
  peers: Peers | undefined,
): boolean {
  return Array.from(peers?.sample ?? []).some((peer) => sayings.ofRecord[peer] !== sayings.ofRecord[record]);
}

/** Words for a difference, to follow a `line` that does not show it. */
export function pointedOut({ key, label, old, now, excerpt, value, isMove }: Difference, line: string): string {
  if (isMove) return ` (${key && `${key} `}in another order)`;
  const cut = (text: string): string => (text.length > EXCERPT_LENGTH ? `${headOf(text, EXCERPT_LENGTH)}…` : text);
  if (now === '' && old && excerpt && !line.includes(old)) return ` without ${cut(readable(old))}`;
  if (key && value.length <= EXCERPT_LENGTH) return ` ${key}=${briefValue(value) || '""'}`;
  const text = cut(readable(excerpt));
  return key && !label ? ` ${key}=${text}` : ` ${key && `${key}=`}…${text}`;
}

/** The fields worth a place: first those that tell the record from its lookalike, then those that vary in its pattern. */
function tellingParts(
  describer: Describer,
  entry: RecordEntry,
  object: KubeObject | undefined,
  parts: readonly PiecedPart[],
  differences: readonly Difference[],
): PiecedPart[] {
  const { patterns } = describer.analysis.sayings;
  const telling = new Set(describer.tellingFields(entry, object));
  const weightOf = ({ key, pieces }: PiecedPart): number => {
    if (differences.some((difference) => difference.key === key)) return 0;
    if (pieces.some(({ slot, isNoisy }) => patterns.varies(slot) && !isNoisy)) return 1;
    return pieces.some(({ isNoisy, slot }) => isNoisy && patterns.guess[slot] === Guess.NoisyByName) ? 3 : 2;
  };
  return parts
    .filter(
      (part) =>
        telling.has(entry.fields[part.index]) && (weightOf(part) === 0 || !describer.isEverywhere(part.key, part.text)),
    )
    .sort((a, b) => weightOf(a) - weightOf(b));
}
