import { hashOfText, stirHigh } from '../bytes/hash';
import type { RecordEntry, RecordReader } from '../index/record-reader';
import { CellReader } from '../patterns/cells';
import type { Form, Forms } from '../patterns/forms';
import { partsOfLine } from '../patterns/parts';
import { fieldOf, LEVELS } from '../syntax/entry';
import { Role } from '../syntax/formats/keys';
import { Rank } from '../syntax/formats/levels';
import { readEvent } from '../syntax/payloads/event';
import { isMeasure, TokenKind } from '../syntax/tokens';
import { factsOf } from './facts';
import { problemOf, soundsLikeSetback, soundsLikeSuccess } from './failures';
import { IdentityReader } from './identity';
import { mentionsOf } from './mentions';
import type { NameTables } from './name-tables';
import { phaseOf } from './phase';
import { EVENT_PHRASING, type Phrasing, readPhrasing } from './phrasing';
import type { Rulebook } from './profiles/rulebook';
import type { Profile } from './profiles/schema';
import { Routine, routineOf } from './routine';
import { type Facts, Mark, type Statement, type Traits } from './statement';
import { identityOf } from './subject';
import { soundsLikeWait } from './waits';

const MARKS = {
  start: Mark.Start,
  end: Mark.End,
  'end-if-started': Mark.End,
  'pass-start': Mark.PassStart,
  'pass-end': Mark.PassEnd,
  inside: Mark.None,
  outside: Mark.Outside,
  incidental: Mark.Incidental,
} as const;
const MAX_CACHED_PHRASINGS = 2000;
const MAX_CACHED_LENGTH = 200;
/** Blanks, the brackets of an array that holds the whole log, fences, and the edge of a box. */
const FILLER = /^(?:[[\],]+|\s*(?:>+|```\w*|~~~\w*|[\u2500-\u257f]+))?\s*$/;
const ELISION = /^\s*[[(<]?\s*(?:\.{3,}|…|snip(?:ped)?)\s*[\])>]?\s*$/i;
const FAILED_TEST = /^(?:--- FAIL: |[•+] \[[A-Z!]+\] \[|panic: test timed out)/;
const NO_PROFILES: readonly Profile[] = [];

export interface Reading {
  readonly statement: Statement;
  /** Which of the record's measures are part of what the statement keeps, as when an object's name is a UUID. */
  readonly quotedMeasures: readonly number[];
}

/** Works out what a record means, by the generic rules and one set of profiles. */
export class Interpreter {
  readonly #tables: NameTables;
  readonly #forms: Forms;
  readonly #identities: IdentityReader;
  readonly #cells = new CellReader();
  readonly #phrasings = new Map<string, { caller: string; phrasing: Phrasing }>();
  /** By wording. */
  readonly #traits: (Traits | undefined)[] = [];

  constructor(
    readonly rulebook: Rulebook,
    tables: NameTables,
    forms: Forms,
  ) {
    this.#tables = tables;
    this.#forms = forms;
    this.#identities = new IdentityReader(rulebook.objectKeys);
  }

  /** The statement of the record that the reader has just read. */
  interpret(reader: RecordReader): Reading {
    const tables = this.#tables;
    const { words } = tables;
    const entry = reader.entry();
    const isText = entry.format === 'text';
    const event = readEvent(entry);
    const match = isText ? undefined : this.rulebook.match(entry, event);
    const phrasing = event ? EVENT_PHRASING : this.#phrasingOf(entry);
    const { cycle, notice } = match?.rule ?? {};
    const mark = cycle ? MARKS[cycle] : phrasing.mark;
    const fromFields = this.#identities.read(entry, mark === Mark.Outside);
    const identity = identityOf(event, match, fromFields.identity, phrasing);
    const controller = tables.controllerNumber(fromFields.controller);
    const tellsPhase = identity === fromFields.identity && fromFields.isAlone && cycle !== 'inside';
    const facts = factsOf(
      match?.captures,
      identity && tellsPhase ? phaseOf(entry, identity, fromFields.controller) : undefined,
      words,
    );
    const problem = problemOf(entry, event, { notice, endsCycle: mark === Mark.End, name: identity?.name }, words);
    this.#cells.read(partsOfLine(reader.line), identity);
    const form = this.#forms.formOf(this.#cells, entry, event?.reason, identity !== undefined);
    const traits = this.#traitsOf(form, entry);
    const usesProfile = match ?? fromFields.profile ?? phrasing.profile;
    const statement: Statement = {
      form,
      traits,
      gist: stirHigh(
        stirHigh(problem && problem.kind !== 'warning' ? hashOfText(problem.cause) : 0, facts ? gistOf(facts) : 0),
        Number(traits.isSetback),
      ),
      format: entry.format,
      rank: entry.level ? LEVELS.indexOf(entry.level) : Rank.None,
      verbosity: entry.verbosity,
      isFiller: isText && FILLER.test(entry.message.slice(0, 200)) && entry.body === '',
      isElision: isText && ELISION.test(entry.message.slice(0, 200)),
      pod: tables.pods.add(entry.pod),
      controller,
      subject: identity && tables.subjectOf(identity, event ? 0 : controller),
      uid: words.keep(identity?.uid ?? ''),
      mentions:
        identity || fromFields.isBlank || isText || phrasing.isLibrary || event ? '' : words.keep(mentionsOf(entry)),
      mark,
      needsStart: cycle === 'end-if-started',
      isMarkSure: cycle !== undefined,
      opening: mark === Mark.Start ? words.keep(phrasing.opening) : '',
      elapsedMeasure: mark === Mark.End ? this.#elapsedMeasure() : -1,
      idKey: words.keep(entry.idKey),
      idRole: entry.idRole,
      isIdCounted: entry.idKey !== '' && /^\d{1,7}$/.test(fieldOf(entry, entry.idKey) ?? ''),
      facts,
      problem,
      notice,
      profiles: usesProfile
        ? this.rulebook.needingSigns(match?.profile, fromFields.profile, phrasing.profile)
        : NO_PROFILES,
    };
    return { statement, quotedMeasures: this.#quotedMeasures(statement) };
  }

  #quotedMeasures({ subject, uid, facts }: Statement): number[] {
    const { cells, count } = this.#cells;
    const quoted: number[] = [];
    if (!subject && !facts) return quoted;
    let kept: string | undefined;
    for (let i = 0, measure = 0; i < count; i++) {
      const { kind, part, start, end } = cells[i];
      if (!isMeasure(kind)) continue;
      kept ??= `${subject?.namespace} ${subject?.name} ${uid} ${facts ? Object.values(facts).join(' ') : ''}`;
      if (end - start <= kept.length && kept.includes(part.slab.text(start, end))) quoted.push(measure);
      measure++;
    }
    return quoted;
  }

  /** The measure that says how long a cycle took: under a key that says so, or in brackets at the message's end. */
  #elapsedMeasure(): number {
    const { cells, count } = this.#cells;
    for (let i = 0, measure = 0; i < count; i++) {
      const { kind, part, end } = cells[i];
      const isElapsed = part.role === Role.Elapsed || (part.type === 'message' && end + ')'.length >= part.end);
      if (kind === TokenKind.Duration && isElapsed) return measure;
      if (isMeasure(kind)) measure++;
    }
    return -1;
  }

  #traitsOf({ wording }: Form, entry: RecordEntry): Traits {
    return (this.#traits[wording] ??= {
      isSetback: soundsLikeSetback(entry),
      isSuccess: soundsLikeSuccess(entry),
      isWait: soundsLikeWait(entry),
      isFailedTest: FAILED_TEST.test(entry.message),
      routine: entry.format === 'text' ? Routine.None : routineOf(entry.message),
      signs: this.rulebook.signsIn(entry),
      keyOwners: this.rulebook.keyOwnersIn(entry),
    });
  }

  /** Structured logs have a few hundred messages and put all that varies in fields. */
  #phrasingOf(entry: RecordEntry): Phrasing {
    const { message, caller, fields } = entry;
    if (fields.length === 0 || message.length > MAX_CACHED_LENGTH) return readPhrasing(entry, this.rulebook);
    const cached = this.#phrasings.get(message);
    if (cached?.caller === caller) return cached.phrasing;
    if (this.#phrasings.size === MAX_CACHED_PHRASINGS) this.#phrasings.clear();
    const phrasing = readPhrasing(entry, this.rulebook);
    this.#phrasings.set(message, { caller, phrasing });
    return phrasing;
  }
}

function gistOf({
  status,
  podStatus,
  exitCode,
  replicaType,
  index,
  expected,
  running,
  succeeded,
  failed,
}: Facts): number {
  return hashOfText([status, podStatus, exitCode, replicaType, index, expected, running, succeeded, failed].join());
}
