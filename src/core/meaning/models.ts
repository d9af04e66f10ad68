import { Hash, stirHigh, stirLow } from '../bytes/hash';
import { PairTable } from '../bytes/tables';
import { findIdField, isCounted } from '../index/field-values';
import type { RecordReader } from '../index/record-reader';
import { CellReader, type OwnNames } from '../patterns/cells';
import { partsOfLine } from '../patterns/parts';
import { isMeasure, TokenKind } from '../syntax/tokens';
import type { Reading } from './interpreter';
import type { NameTables } from './name-tables';
import type { Facts, Subject } from './statement';

const DNS_NAME = /^(?=.*[a-z]{2})[a-z\d][a-z\d.-]*$/;
/** Past this many, only wordings that are known get new models, since a log that never repeats itself gains nothing. */
const MAX_WORDINGS = 20_000;

/** Where a name stands: in which cell, and how far from its two ends. */
interface Spot {
  readonly cell: number;
  readonly lead: number;
  readonly trail: number;
}

/** A name with no spot is one of the wording's own words. */
interface Spots {
  readonly name: Spot | string;
  readonly namespace: Spot | string | undefined;
}

interface Model extends Reading {
  readonly subject: Subject;
  readonly uidCell: number;
}

/**
 * Most new statements say what an earlier one did, of another object. Such a one is read by putting its names into
 * the earlier one, so that rules and profiles run once for a form and not once for each object.
 */
export class Models {
  readonly #tables: NameTables;
  readonly #cells = new CellReader();
  readonly #hash = new Hash();
  readonly #wordings = new PairTable();
  readonly #spots: (Spots | undefined)[] = [];
  readonly #forms = new PairTable();
  readonly #models: Model[] = [];
  /** Of the record that was last read. */
  #wording = -1;

  constructor(tables: NameTables) {
    this.#tables = tables;
  }

  /** The reading of the record that the reader has just read, if it has a model. */
  read(reader: RecordReader): Reading | undefined {
    this.#cells.read(partsOfLine(reader.line), undefined);
    this.#wording = this.#wordingOf(reader);
    const spots = this.#wording < 0 ? undefined : this.#spots[this.#wording];
    if (!spots) return undefined;
    const names = { name: this.#textAt(spots.name), namespace: spots.namespace && this.#textAt(spots.namespace) };
    const number = this.#forms.find(...this.#formOf(names));
    if (number < 0 || !DNS_NAME.test(names.name) || !DNS_NAME.test(names.namespace || names.name)) return undefined;

    const { statement, quotedMeasures, subject, uidCell } = this.#models[number];
    const { words } = this.#tables;
    const { facts } = statement;
    return {
      quotedMeasures,
      statement: {
        ...statement,
        subject: this.#tables.subjectOf(
          {
            kind: subject.kind,
            group: subject.group,
            evidence: subject.evidence,
            name: names.name,
            namespace: names.namespace,
          },
          subject.controller,
        ),
        uid: uidCell < 0 ? '' : words.keep(this.#textAt({ cell: uidCell, lead: 0, trail: 0 })),
        facts: facts && this.#renamed(facts, subject, names),
      },
    };
  }

  /** Makes the record that was last read a model, if all that it means follows from its form and its names. */
  add({ statement, quotedMeasures }: Reading): void {
    const { subject, uid, problem, facts, controller } = statement;
    if (!subject || this.#wording < 0) return;
    const uidCells = uid ? this.#spotsOf(uid).filter(({ lead, trail }) => lead + trail === 0) : [];
    const isUidKnown =
      uid === ''
        ? quotedMeasures.length === 0
        : uidCells.length === 1 && quotedMeasures.length === 1 && isMeasure(this.#cells.cells[uidCells[0].cell].kind);
    const spots = (this.#spots[this.#wording] ??= {
      name: this.#spotOf(subject.name),
      namespace: subject.namespace && this.#spotOf(subject.namespace),
    });
    const names = [subject.name, subject.namespace].filter((name) => !!name) as string[];
    const kept = [
      problem?.cause,
      this.#tables.controllers[controller],
      subject.kind,
      subject.group,
      facts?.reason,
      facts?.status,
      facts?.replicaType,
    ].join(' ');
    const varying = [spots.name, spots.namespace]
      .filter((spot) => typeof spot === 'object')
      .map((spot) => this.#textAt(spot));
    const isInPlace =
      this.#textAt(spots.name) === subject.name &&
      (spots.namespace && this.#textAt(spots.namespace)) === subject.namespace;
    if (
      !isUidKnown ||
      !isInPlace ||
      !names.every((name) => DNS_NAME.test(name)) ||
      varying.some((name) => kept.includes(name))
    )
      return;
    this.#models[this.#forms.add(...this.#formOf(subject))] ??= {
      statement,
      quotedMeasures,
      subject,
      uidCell: uidCells[0]?.cell ?? -1,
    };
  }

  #wordingOf({ line, wrapping }: RecordReader): number {
    const { cells, count } = this.#cells;
    const hash = this.#hash;
    const idField = findIdField(line);
    hash.setBytes(line.slab, line.logger.start, line.logger.end);
    let high = stirHigh(stirHigh(hash.high, line.level), wrapping.podHash);
    hash.setBytes(line.slab, line.caller.start, line.caller.end);
    let low = stirLow(
      stirLow(hash.low, line.format?.name.length ?? 0),
      idField ? idField.keyHash + Number(isCounted(line.slab.bytes, idField)) : 0,
    );
    for (let i = 0; i < count; i++) {
      const { kind, value, slotKey } = cells[i];
      const term = kind === TokenKind.Word ? stirHigh(slotKey, value) : kind;
      high = stirHigh(high, term);
      low = stirLow(low, term);
    }
    return this.#wordings.size < MAX_WORDINGS ? this.#wordings.add(high, low) : this.#wordings.find(high, low);
  }

  #formOf(names: OwnNames): [high: number, low: number] {
    const { cells, count } = this.#cells;
    let high = this.#wording;
    let low = this.#wording;
    for (let i = 0; i < count; i++) {
      const cell = cells[i];
      if (cell.kind !== TokenKind.Name && cell.kind !== TokenKind.Count) continue;
      const value =
        cell.kind === TokenKind.Name && cell.part.type !== 'body'
          ? this.#cells.relativeValueOf(cell, names)
          : cell.value;
      high = stirHigh(high, value);
      low = stirLow(low, value);
    }
    return [high, low];
  }

  #spotsOf(name: string): Spot[] {
    return this.#cells.cells.slice(0, this.#cells.count).flatMap(({ kind, part, start, end }, cell) => {
      const canHold = kind !== TokenKind.Word && part.type !== 'body' && end - start >= name.length;
      const lead = canHold ? part.slab.text(start, end).indexOf(name) : -1;
      return lead < 0 ? [] : { cell, lead, trail: end - start - lead - name.length };
    });
  }

  /** The cell that is most nearly the name alone. */
  #spotOf(name: string): Spot | string {
    const spots = this.#spotsOf(name).filter(({ cell }) => this.#cells.cells[cell].kind === TokenKind.Name);
    const [best] = spots.sort((a, b) => a.lead + a.trail - b.lead - b.trail);
    return best && /[\d-]/.test(name) ? best : name;
  }

  #textAt(spot: Spot | string): string {
    if (typeof spot === 'string') return spot;
    const { part, start, end } = this.#cells.cells[spot.cell];
    return part.slab.text(start + spot.lead, end - spot.trail);
  }

  #renamed(facts: Facts, from: Subject, to: OwnNames): Facts {
    const { words } = this.#tables;
    const { pod, podNamespace } = facts;
    return {
      ...facts,
      pod: pod && words.keep(withNames(pod, from, to)),
      podNamespace: podNamespace && words.keep(withNames(podNamespace, from, to)),
    };
  }
}

/** A name with another object's name and namespace in place of one's, where they stand between dashes and dots. */
function withNames(text: string, from: OwnNames, to: OwnNames): string {
  let renamed = '';
  for (let at = 0; at < text.length;) {
    const standsHere = (name: string | undefined): boolean =>
      !!name && text.startsWith(name, at) && /^[-.]?$/.test(text.charAt(at + name.length));
    const key = standsHere(from.name) ? 'name' : standsHere(from.namespace) ? 'namespace' : undefined;
    const end = key ? at + from[key]!.length : at + (text.slice(at) + '-').search(/[-.]/);
    renamed += (key ? to[key] : text.slice(at, end)) + text.charAt(end);
    at = end + 1;
  }
  return renamed;
}
