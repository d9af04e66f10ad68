import { Byte, byteSet } from '../bytes/ascii';
import { ensure } from '../bytes/tables';
import { genericRoleOf, isIdRole, Role } from '../syntax/formats/keys';
import { TokenKind } from '../syntax/tokens';
import type { Cell } from './cells';

/** What a slot's looks say of it before the log does, from never noise to always noise. */
export enum Guess {
  /** A replica count, a state or an exit code. */
  State,
  Steady,
  /** It has the shape of a duration, a time, an id or an ephemeral port. */
  NoisyByShape,
  /** Its key or label says that it is a latency, an attempt, a resource version or the like. */
  NoisyByName,
  Ignored,
}

const STATE_LABEL =
  /(?:replicas?|ready|running|active|failed|succeeded|available|desired|expected|code|status|exit(?:ed)?|phase|state|restart_?(?:s|count))$/i;
const NOISY_LABEL =
  /^(?:goid|trace|timeoutSeconds|ext|wall|in|after)$|attempts?$|retr(?:y|ies)(?:_?count)?$|(?:^|[a-z_])took$|latency|elapsed/i;
/** Settings and identities, which are meant to hold whatever their shape. */
const STEADY_LABEL =
  /(?:timeout|interval|ttl|deadline|digest|hash|checksum|sha\d*|version|revision|commit|uid|image\w*)$/i;
const REFUSAL = /^\\*" is (?:forbidden|invalid)/;
const EPHEMERAL_PORTS = { from: 32_768, to: 65_535 };
const EPOCH_SECONDS = { from: 1.5e9, to: 2e9 };
const STARTS_NOTHING = byteSet('nNmM<\\{[');
const MAX_LABELS = 10_000;

const byLabel = new Map<string, Guess | 'none'>();

function guessOfRole(role: Role): Guess | undefined {
  if (role === Role.Ignored) return Guess.Ignored;
  if (role === Role.PossibleId) return undefined;
  return role === Role.Fleeting || role === Role.Elapsed || role === Role.Time || isIdRole(role)
    ? Guess.NoisyByName
    : undefined;
}

function guessOfLabel(label: string): Guess | undefined {
  if (byLabel.size > MAX_LABELS) byLabel.clear();
  const guess = ensure(byLabel, label, () => {
    if (STATE_LABEL.test(label)) return Guess.State;
    if (NOISY_LABEL.test(label)) return Guess.NoisyByName;
    return guessOfRole(genericRoleOf(label)) ?? (STEADY_LABEL.test(label) ? Guess.Steady : 'none');
  });
  return guess === 'none' ? undefined : guess;
}

function isNoisyShape({ kind, value, start, end, part }: Cell): boolean {
  // The generated name of something that could not be created.
  if (kind === TokenKind.Name && part.slab.bytes[end - 6] === Byte.Dash)
    return REFUSAL.test(part.slab.text(end, Math.min(end + 24, part.end)));
  if (kind !== TokenKind.Number) return kind > TokenKind.Number;
  if (part.slab.bytes[start - 1] === Byte.Colon && value >= EPHEMERAL_PORTS.from && value <= EPHEMERAL_PORTS.to)
    return true;
  const seconds = value / 1000 ** Math.max(Math.round(Math.log10(value / EPOCH_SECONDS.from) / 3), 0);
  return !Number.isInteger(value) || (seconds >= EPOCH_SECONDS.from && seconds < EPOCH_SECONDS.to);
}

/** The first guess for a slot, which stands where the log shows the slot too seldom to judge. */
export function guessOf(cell: Cell): Guess {
  const { kind, part, labelStart, labelEnd } = cell;
  if (part.type === 'body') return kind === TokenKind.Id ? Guess.NoisyByName : Guess.Steady;
  const ofRole = guessOfRole(part.role);
  if (ofRole !== undefined) return ofRole;
  const guess = guessOfLabel(labelStart < labelEnd ? part.slab.text(labelStart, labelEnd) : part.key);
  if (kind === TokenKind.Word) return guess === Guess.State && part.end - part.start < 40 ? guess : Guess.Steady;
  if (guess === Guess.State ? kind === TokenKind.Count : guess !== undefined && kind !== TokenKind.Name) return guess!;
  return isNoisyShape(cell) ? Guess.NoisyByShape : Guess.Steady;
}

/** Whether a place holds no value at all. */
export function isNothing({ kind, part, start, end }: Cell): boolean {
  return (
    kind === TokenKind.Word &&
    end - start < 20 &&
    (start === end || STARTS_NOTHING[part.slab.bytes[start]] === 1) &&
    /^(?:|null|nil|<nil>|\\u003cnil\\u003e|none|\{\}|\[\]|map\[\])$/i.test(part.slab.text(start, end))
  );
}
