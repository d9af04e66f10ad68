import { NONE } from '../../analysis/kube-object';
import { SLOT } from '../../baseline/matching';
import type { Line, Value } from '../../baseline/portrait';
import { kindOf, type Stretch } from '../../baseline/stretch';
import { ensure, PairTable } from '../../bytes/tables';
import type { FindingGroup } from '../../findings';
import { isWrong } from '../../findings/finding';
import { PIECE } from '../../index/record-table';
import { withoutName } from '../../meaning/causes';
import { isErrorKey, isGrave } from '../../meaning/failures';
import { Routine } from '../../meaning/routine';
import { Mark, type Statement } from '../../meaning/statement';
import { oneLine } from '../../syntax/payloads/printable';
import { TokenKind } from '../../syntax/tokens';
import type { Describer } from '../words/describer';
import { shortenedError } from '../words/error-text';
import { type Piece, type PiecedPart, textOf } from '../words/pieces';

/** A pattern that says more different things than this is a list, and its values are its items. */
const MAX_SAMPLES = 6;
const MAX_WORDS = 16;
const MAX_SUBJECTS = 5;
const MAX_VALUE_LENGTH = 200;
const TEXT_LENGTH = 240;
const OCCASION_LENGTH = 2000;

/** The records of one pattern and, for a failure, one cause. */
interface Tally {
  readonly number: number;
  /** The first record of each different thing that it says. */
  readonly samples: number[];
  readonly subjects: number[];
  count: number;
  last: number;
  subjectCount: number;
  occasions: number;
  /** When its latest occasion is over. */
  occasionEnd: number;
  isWrong: boolean;
  isOngoing: boolean;
}

/** A run's lines. `onSuccess` is told each subject's first record of each line that reports a success. */
export function linesOf(
  stretch: Stretch,
  describer: Describer,
  findings: readonly FindingGroup[],
  onSuccess: (subject: number, record: number, line: () => Line) => void,
): Line[] {
  const { log, sayings, loops } = stretch.analysis;
  const tallies = new Map<string, Tally>();
  const ofLikeness: (Tally | undefined)[] = [];
  const lastSubject = new Int32Array(sayings.count).fill(NONE);
  const pairs = new PairTable();
  const lines: Line[][] = [];
  for (let record = stretch.from; record < stretch.to; record++) {
    if (log.statement[record] === PIECE) continue;
    const likeness = sayings.likenessOf(record);
    const tally = (ofLikeness[likeness] ??= sampled(record));
    const subject = loops.subjectOf[record];
    tally.count++;
    tally.last = record;
    const elapsed = stretch.elapsedAt(record);
    if (elapsed >= tally.occasionEnd) {
      tally.occasions++;
      tally.occasionEnd = elapsed + OCCASION_LENGTH;
    }
    if (subject === NONE || subject === lastSubject[likeness]) continue;
    lastSubject[likeness] = subject;
    if (!pairs.isNew(tally.number, subject)) continue;
    if (tally.subjectCount++ < MAX_SUBJECTS) tally.subjects.push(subject);
    if (toneOf(log.statementOf(record)) === 'success') onSuccess(subject, record, () => lines[tally.number][0]);
  }
  for (const { records, standing } of findings.flat().filter(isWrong)) {
    const record = records.findLast((each) => stretch.has(each));
    const tally = record !== undefined && log.statementOf(record).problem && ofLikeness[sayings.likenessOf(record)];
    if (!tally) continue;
    tally.isWrong = true;
    tally.isOngoing ||= standing === 'ongoing';
  }
  const names = new Set(stretch.analysis.objects.list.flatMap(({ name, namespace }) => [name, namespace]));
  for (const tally of tallies.values()) lines.push(toLines(stretch, describer, tally, names));
  return lines.flat();

  function sampled(record: number): Tally {
    const key = `${sayings.patternOf(record)} ${causeOf(stretch, record)}`;
    const tally = ensure(tallies, key, () => ({
      number: tallies.size,
      samples: [],
      subjects: [],
      count: 0,
      last: record,
      subjectCount: 0,
      occasions: 0,
      occasionEnd: 0,
      isWrong: false,
      isOngoing: false,
    }));
    if (tally.samples.length <= MAX_SAMPLES) tally.samples.push(record);
    return tally;
  }
}

function causeOf({ analysis }: Stretch, record: number): string | undefined {
  const { problem } = analysis.log.statementOf(record);
  const object = analysis.objectOf(record);
  return !problem || problem.kind === 'warning'
    ? undefined
    : object
      ? withoutName(problem.cause, object.name)
      : problem.cause;
}

/** An aside owes more to timing than to the run: a conflict, a shutdown, a library's own line. */
function toneOf({ problem, traits, mark, notice, isFiller }: Statement): Line['tone'] {
  if (isFiller || problem?.kind === 'conflict' || notice === 'harmless' || mark === Mark.Incidental) return 'aside';
  if (problem) return isGrave(problem) ? 'error' : problem.gravity === 'note' ? 'setback' : 'warning';
  if (traits.routine === Routine.Shutdown) return 'aside';
  if (traits.isSetback) return 'setback';
  return traits.isSuccess ? 'success' : traits.routine === Routine.StartUp ? 'start-up' : 'plain';
}

/** One line for each wording that the pattern holds to. */
function toLines(stretch: Stretch, describer: Describer, tally: Tally, names: ReadonlySet<string>): Line[] {
  const { log, objects, sayings, cycles } = stretch.analysis;
  const isList = tally.samples.length > MAX_SAMPLES;
  const isFixed = ({ slot, isNoisy }: Pick<Piece, 'slot' | 'isNoisy'>): boolean =>
    !sayings.patterns.varies(slot) || (!isList && !isNoisy && sayings.noise.identifies[slot] === 0);
  const byWords = new Map<string, Line & { values: Value[] }>();
  for (const record of isList ? tally.samples.slice(0, 1) : tally.samples) {
    const parts = describer.pieces(record);
    const words = wordsOf(
      parts[0].pieces,
      (piece) => !names.has(piece.text) && isFixed({ slot: piece.place, isNoisy: piece.isNoisy }),
    );
    const [subject, tone] = [objects.list[tally.subjects[0]], toneOf(log.statementOf(record))];
    const line = ensure(byWords, words.join(' '), () => ({
      words,
      cause: causeOf(stretch, record),
      tone: tone === 'start-up' && cycles.ofRecord[record] !== NONE ? 'plain' : tone,
      text: shortenedError(
        oneLine(describer.phrase(describer.headline(describer.entry(record), stretch.analysis.objectOf(record)))),
        TEXT_LENGTH,
      ),
      spot: stretch.spotOf(record),
      count: tally.count,
      span: stretch.elapsedAt(tally.last) - stretch.elapsedAt(record),
      kind: subject ? kindOf(subject) : '',
      subjectCount: tally.subjectCount,
      subjects: tally.subjects.map((id) => objects.list[id].key),
      occasions: tally.occasions,
      verbosity: log.statementOf(record).verbosity,
      isWrong: tally.isWrong,
      isOngoing: tally.isOngoing,
      values: [],
    }));
    const isSteady = (piece: Piece): boolean =>
      !piece.hasOwnName &&
      !names.has(piece.text) &&
      piece.kind < TokenKind.Time &&
      isFixed(piece) &&
      (piece.kind !== TokenKind.Word || isFixed({ ...piece, slot: piece.place }));
    for (const value of parts.flatMap((part) => valuesOf(part, isSteady)))
      line.values.push({
        ...value,
        text: oneLine(describer.phrase(value.text)),
        spot: stretch.spotOf(record),
        subject: stretch.analysis.objectOf(record)?.key,
      });
  }
  return [...byWords.values()];
}

/** Whatever stands between two blanks is one word, or one slot if any of it varies. */
function wordsOf(pieces: readonly Piece[], isFixed: (piece: Piece) => boolean): string[] {
  const words: string[] = [];
  for (const piece of pieces) {
    const isNew = words.length === 0 || /\s/.test(piece.before);
    if (isNew && words.length === MAX_WORDS) break;
    if (piece.text === '') continue;
    const text = piece.kind === TokenKind.Word && !piece.hasOwnName && isFixed(piece) ? piece.text : SLOT;
    if (isNew) words.push(text);
    else words[words.length - 1] = text === SLOT || words.at(-1) === SLOT ? SLOT : `${words.at(-1)}.${text}`;
  }
  return words;
}

/** A short field is one value. In a message, each number or name is one, labelled by the word before it. */
function valuesOf({ type, key, text, pieces }: PiecedPart, isSteady: (piece: Piece) => boolean): Omit<Value, 'spot'>[] {
  if (type === 'body' || isErrorKey(key)) return [];
  const filled = pieces.filter((piece) => piece.text !== '');
  if (type !== 'message')
    return text.length <= MAX_VALUE_LENGTH && filled.every(isSteady) ? [{ slot: key, label: key, text }] : [];
  const chunks: Piece[][] = [];
  for (const piece of filled) {
    if (chunks.length === 0 || /[\s="]/.test(piece.before)) chunks.push([]);
    chunks[chunks.length - 1].push(piece);
  }
  const textOfChunk = (chunk: readonly Piece[] = []): string => textOf(chunk).slice(chunk[0]?.before.length);
  return chunks.slice(0, 2 * MAX_WORDS).flatMap((chunk, at) => {
    const isValue = chunk.some(({ kind }) => kind !== TokenKind.Word) && chunk.every(isSteady);
    const label = textOfChunk(chunks[at - 1]);
    return isValue && /^[a-z]/i.test(label) ? { slot: `${at} ${label}`, label, text: textOfChunk(chunk) } : [];
  });
}
