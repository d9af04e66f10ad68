import type { Prefix } from '../phrasing';
import { ensure } from '../../bytes/tables';
import { type Entry, fieldOf } from '../../syntax/entry';
import type { ProfileKeys } from '../../syntax/formats/keys';
import type { KubeEvent } from '../../syntax/payloads/event';
import type { Profile, Rule } from './schema';
import { COMMON_STATES, NO_CAPTURES, CAPTURES, type Captures, type State } from './vocabulary';

/** A compiled pattern: the named groups of a match, or undefined. */
export type Matcher = (text: string) => Captures | undefined;

/** A profile with the means to compile its patterns. Users' patterns get an engine that cannot run away. */
export interface LoadedProfile {
  readonly profile: Profile;
  readonly compile: (pattern: string) => Matcher;
}

/** What a profile says of a key that holds an object: its kind, or how its value is written. */
export interface ObjectKey {
  readonly profile: Profile;
  readonly kind?: string;
  readonly pattern?: Matcher;
}

export interface Match {
  readonly profile: Profile;
  readonly rule: Rule;
  readonly captures: Captures;
}

export interface ChildRule {
  readonly owners: readonly string[] | undefined;
  readonly kindPrefix: boolean;
  readonly suffix: Matcher;
  readonly replicaType: string | undefined;
}

interface CompiledRule {
  readonly profile: Profile;
  readonly rule: Rule;
  /** The letters that a matching message must begin with, where the pattern shows them. */
  readonly opening: string;
  readonly message: Matcher | undefined;
  readonly event: Matcher | undefined;
  readonly fields: readonly (readonly [string, Matcher])[];
}

const OPENING_LENGTH = 3;
const OPENING = /^\^([\w ]{3})(?![?*{])/;
/** What a message means shows at its start; the rest can be a dump of any size. */
const MAX_MATCHED_LENGTH = 2000;
const MAX_SIGN_LENGTH = 300;
const NO_PROFILES: readonly Profile[] = [];

export function nativeMatcher(pattern: string): Matcher {
  let compiled: RegExp | undefined;
  return (text) => {
    const match = (compiled ??= new RegExp(pattern)).exec(text);
    return match ? (match.groups ?? NO_CAPTURES) : undefined;
  };
}

/** All profiles as one. Earlier profiles win. */
export class Rulebook {
  readonly keys: ProfileKeys;
  readonly jobKinds: ReadonlySet<string>;
  readonly objectKeys = new Map<string, ObjectKey>();
  readonly children = new Map<string, ChildRule[]>();
  readonly #states: ReadonlyMap<string, State>;
  readonly #eventRules = new Map<string, CompiledRule[]>();
  readonly #rules: CompiledRule[];
  readonly #rulesByOpening = new Map<string, CompiledRule[]>();

  readonly #loaded: readonly LoadedProfile[];
  readonly #signs: (readonly [Profile, Matcher])[] = [];
  readonly #prefixes: (readonly [Profile, Matcher])[] = [];
  readonly #keyOwners = new Map<string, Profile[]>();
  readonly #narrower = new Map<string, Rulebook>();

  constructor(loaded: readonly LoadedProfile[]) {
    this.#loaded = loaded;
    const profiles = loaded.map(({ profile }) => profile);
    const all = (key: 'jobKinds' | keyof ProfileKeys): string[] => profiles.flatMap((profile) => profile[key] ?? []);
    const weakestFirst = profiles.toReversed();
    this.keys = {
      cycleKeys: all('cycleKeys'),
      passKeys: all('passKeys'),
      volatileKeys: all('volatileKeys'),
      cyclePrefixes: all('cyclePrefixes'),
    };
    this.jobKinds = new Set(all('jobKinds'));
    this.#states = new Map(
      [COMMON_STATES, ...weakestFirst.map(({ states }) => states ?? {})]
        .flatMap((states) => Object.entries(states))
        .map(([word, state]) => [word.toLowerCase(), state]),
    );
    this.#rules = loaded.flatMap(({ profile, compile }) =>
      (profile.rules ?? []).map((rule) => compileRule(profile, rule, compile)),
    );
    for (const { profile, compile } of loaded.toReversed()) {
      for (const [key, kind] of Object.entries(profile.objectKeys ?? {})) this.objectKeys.set(key, { profile, kind });
      for (const [key, pattern] of Object.entries(profile.objectPatterns ?? {}))
        this.objectKeys.set(key, { profile, kind: profile.objectKeys?.[key], pattern: compile(pattern) });
    }
    for (const { profile, compile } of loaded) {
      if (profile.signs) this.#addSigns(profile, compile(profile.signs));
      if (profile.prefix) this.#prefixes.push([profile, compile(`^(?:${profile.prefix})(?<reason>[\\s\\S]*)`)]);
      for (const { kind, owners, kindPrefix = false, suffix, replicaType } of profile.children ?? []) {
        ensure(this.children, kind, () => []).push({
          owners,
          kindPrefix,
          replicaType,
          suffix: compile(`^(?:${suffix})$`),
        });
      }
    }
  }

  #addSigns(profile: Profile, signs: Matcher): void {
    this.#signs.push([profile, signs]);
    const { cycleKeys = [], passKeys = [], volatileKeys = [] } = profile;
    // A key that is itself a sign is never out of place.
    for (const key of [...cycleKeys, ...passKeys, ...volatileKeys])
      if (!signs(`\n${key}=`)) ensure(this.#keyOwners, key, () => []).push(profile);
  }

  /** The profiles with signs that give this key a role. */
  ownersOfKey(key: string): readonly Profile[] {
    return this.#keyOwners.get(key) ?? NO_PROFILES;
  }

  /** The same for all of a record's keys, and for the start of its message. */
  keyOwnersIn({ message, fields }: Entry): readonly Profile[] {
    const owners = fields.flatMap(({ key }) => this.ownersOfKey(key));
    for (const [profile] of this.#signs)
      if (profile.cyclePrefixes?.some((prefix) => message.startsWith(prefix))) owners.push(profile);
    return owners.length === 0 ? NO_PROFILES : owners;
  }

  /** The profiles whose signs a record shows. */
  signsIn({ logger, caller, message, fields }: Entry): readonly Profile[] {
    let text = `${logger}\n${caller}\n${message.slice(0, MAX_SIGN_LENGTH)}`;
    for (const { key, value } of fields) text += `\n${key}=${value.slice(0, MAX_SIGN_LENGTH)}`;
    const found = this.#signs.filter(([, matcher]) => matcher(text));
    return found.length === 0 ? NO_PROFILES : found.map(([profile]) => profile);
  }

  needingSigns(...profiles: (Profile | undefined)[]): readonly Profile[] {
    const needing = profiles.filter((profile): profile is Profile => profile?.signs !== undefined);
    return needing.length === 0 ? NO_PROFILES : needing;
  }

  /** Without the profiles that have signs and are not among `present`. The same for the same profiles. */
  only(present: ReadonlySet<Profile>): Rulebook {
    const holds = this.#loaded.map(({ profile }) => profile.signs === undefined || present.has(profile));
    return ensure(this.#narrower, holds.join(), () => new Rulebook(this.#loaded.filter((_, index) => holds[index])));
  }

  prefixOf(message: string): Prefix | undefined {
    for (const [profile, matcher] of this.#prefixes) {
      const { kind, namespace, name, reason: rest = '' } = matcher(message) ?? NO_CAPTURES;
      if (name) return { length: message.length - rest.length, kind, namespace, name, profile };
    }
    return undefined;
  }

  stateOf(status: string): State {
    return this.#states.get(status.toLowerCase()) ?? 'unknown';
  }

  match(entry: Entry, event: KubeEvent | undefined): Match | undefined {
    const text = (event?.text ?? entry.message).slice(0, MAX_MATCHED_LENGTH);
    for (const compiled of event ? this.#rulesForEvent(event.reason) : this.#rulesForMessage(text)) {
      const captures = matchRule(compiled, text, entry, event);
      if (captures) return { profile: compiled.profile, rule: compiled.rule, captures };
    }
    return undefined;
  }

  #rulesForEvent(reason: string): readonly CompiledRule[] {
    return ensure(this.#eventRules, reason, () => this.#rules.filter(({ event }) => event?.(reason)));
  }

  #rulesForMessage(message: string): readonly CompiledRule[] {
    const opening = message.slice(0, OPENING_LENGTH);
    return ensure(this.#rulesByOpening, opening, () =>
      this.#rules.filter((rule) => !rule.event && opening.startsWith(rule.opening)),
    );
  }
}

function compileRule(profile: Profile, rule: Rule, compile: LoadedProfile['compile']): CompiledRule {
  const { message, event, fields = {} } = rule;
  const hasTopLevelChoice = message
    ?.replace(/\\.|\[[^\]]*\]/g, '')
    .replace(/\(.*\)/, '')
    .includes('|');
  return {
    profile,
    rule,
    opening: hasTopLevelChoice ? '' : (OPENING.exec(message ?? '')?.[1] ?? ''),
    message: message === undefined ? undefined : compile(message),
    event: event === undefined ? undefined : compile(event),
    fields: Object.entries(fields).map(([key, pattern]) => [key, compile(pattern)]),
  };
}

function matchRule(
  compiled: CompiledRule,
  text: string,
  entry: Entry,
  event: KubeEvent | undefined,
): Captures | undefined {
  const fromMessage = compiled.message ? compiled.message(text) : NO_CAPTURES;
  if (!fromMessage) return undefined;
  let captures = fromMessage;
  for (const [key, matcher] of compiled.fields) {
    const value = key === 'logger' ? entry.logger : event && key === 'kind' ? event.object?.kind : fieldOf(entry, key);
    const fromField = value === undefined ? undefined : matcher(value.slice(0, MAX_MATCHED_LENGTH));
    if (!fromField) return undefined;
    captures = merged(captures, fromField);
  }
  if (event) captures = merged(captures, compiled.event?.(event.reason));
  return merged(captures, compiled.rule.set);
}

/** A group that took no part in its match leaves the capture to the other side. */
function merged(captures: Captures, more: Captures | undefined): Captures {
  if (!more || more === NO_CAPTURES) return captures;
  if (captures === NO_CAPTURES) return more;
  const result: Captures = {};
  for (const capture of CAPTURES) result[capture] = captures[capture] ?? more[capture];
  return result;
}
