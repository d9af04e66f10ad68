import type { Form } from '../patterns/forms';
import type { Profile } from './profiles/schema';
import type { Routine } from './routine';
import type { Role } from '../syntax/formats/keys';
import type { Rank } from '../syntax/formats/levels';
import type { Notice } from './profiles/vocabulary';

/** The place of a record in a cycle. */
export enum Mark {
  None,
  Start,
  End,
  PassStart,
  PassEnd,
  /** Watch handlers, queues and client libraries, which run beside the cycles. */
  Outside,
  /** Written asynchronously, so it can land late. */
  Event,
  /** In a cycle, but its coming and going does not make the cycle new. */
  Incidental,
  /** A recurring message that stands in for a start. Only the analysis gives this mark. */
  InferredStart,
}

/** Whether a record can land after its cycle, and so has no say in what the cycle is. */
export function isLate(mark: Mark): boolean {
  return mark === Mark.Event || mark === Mark.Incidental;
}

/** How sure a subject's kind is. */
export enum KindEvidence {
  Unknown,
  /** From the wording, as in "Reconciling Widget". */
  Worded,
  /** From the key that holds the name. */
  Keyed,
  Stated,
}

/** An object as one record writes it. The analysis works out which subjects are the same object. */
export interface Subject {
  readonly id: number;
  readonly kind: string;
  /** The API group, if the record gives it; empty for the core group. */
  readonly group: string | undefined;
  readonly evidence: KindEvidence;
  readonly namespace: string | undefined;
  readonly name: string;
  readonly nameId: number;
  /** The number of the namespace and name together. */
  readonly place: number;
  readonly controller: number;
}

/** What a record says of an object's state. */
export interface Facts {
  readonly status: string | undefined;
  /** The status before, where the record gives it. Empty for an object that had none. */
  readonly previous: string | undefined;
  /** The pod's, if there is one, and else the object's. */
  readonly reason: string | undefined;
  readonly pod: string | undefined;
  readonly podNamespace: string | undefined;
  readonly podStatus: string | undefined;
  readonly exitCode: number | undefined;
  readonly replicaType: string | undefined;
  readonly index: string | undefined;
  readonly expected: number | undefined;
  readonly running: number | undefined;
  readonly succeeded: number | undefined;
  readonly failed: number | undefined;
}

export interface Problem {
  readonly kind: 'error' | 'warning' | 'conflict' | 'warning-event';
  /** The root of the error, without names and numbers. Equal causes are one finding. */
  readonly cause: string;
  /** The word that flags the record. A `note` is a failure that was logged below warning. */
  readonly gravity: 'fatal' | 'error' | 'conflict' | 'warning' | 'note';
  /** Its cycle did not go through. */
  readonly failsCycle: boolean;
  /** It is a panic or a fatal line, or the process's leadership ends with it. */
  readonly isCrash: boolean;
  /** It comes from the program's `main`, which logs an error only to exit. */
  readonly isExit: boolean;
  /** How long silence after it is no end of it, in milliseconds: Infinity if it is never retried, and mostly 0. */
  readonly parkedFor: number;
  /** It has no level and no field of a failure, only the words. */
  readonly isOnlyWorded: boolean;
  /** Its own words say that the program goes on regardless. */
  readonly isTolerated: boolean;
  /** Its root is only that something else has not happened. */
  readonly isSymptom: boolean;
}

/** What a record's fixed text shows, whatever its values. */
export interface Traits {
  /** It has no error, or not only that, but words of things not going well. */
  readonly isSetback: boolean;
  readonly isSuccess: boolean;
  readonly isWait: boolean;
  /** A test runner's mark for a failure. */
  readonly isFailedTest: boolean;
  readonly routine: Routine;
  /** The profiles whose operator it gives away. */
  readonly signs: readonly Profile[];
  /** The profiles with signs whose keys it has. */
  readonly keyOwners: readonly Profile[];
}

/** What a record says, apart from its measures. It is worked out once, however often it is logged. */
export interface Statement {
  readonly form: Form;
  readonly traits: Traits;
  /** A hash of its failure's cause and its states. Records that differ in these differ, whichever slots are noise. */
  readonly gist: number;
  readonly format: string;
  readonly rank: Rank;
  readonly verbosity: number;
  /** Nothing but blanks or the punctuation around an export. */
  readonly isFiller: boolean;
  /** Someone left lines out here, and wrote `[...]`. */
  readonly isElision: boolean;
  /** The number of the pod that a wrapper named; 0 for none. */
  readonly pod: number;
  /** The number of the controller; 0 for none. */
  readonly controller: number;
  readonly subject: Subject | undefined;
  readonly uid: string;
  /** Without a subject: words that may name an object known from elsewhere, for `readMentions`. */
  readonly mentions: string;
  readonly mark: Mark;
  /** A profile gave the mark, so it needs no support from the rest of the log. */
  readonly isMarkSure: boolean;
  /** For a start: its first words, which tell rival starts apart. */
  readonly opening: string;
  /** An end that makes no cycle by itself. */
  readonly needsStart: boolean;
  /** For an end: which of its measures says how long its cycle took, or -1. */
  readonly elapsedMeasure: number;
  readonly idKey: string;
  readonly idRole: Role;
  /** The cycle id is a count, which starts again with each process. */
  readonly isIdCounted: boolean;
  readonly facts: Facts | undefined;
  readonly problem: Problem | undefined;
  readonly notice: Notice | undefined;
  /** The profiles that had a say in this reading, and that hold only where their operator shows its signs. */
  readonly profiles: readonly Profile[];
}
