import { RE2JS, RE2JSSyntaxException } from 're2js';
import { Refusal } from '../../limits';
import { readEvent } from '../../syntax/payloads/event';
import { MemorySource } from '../../index/memory-source';
import { RecordReader } from '../../index/record-reader';
import { PLAIN_LAYOUT } from '../../syntax/wrappers/wrapping';
import { type LoadedProfile, type Matcher, Rulebook } from './rulebook';
import { type Profile, profileSchema } from './schema';
import { CAPTURES } from './vocabulary';

export interface UserProfiles {
  readonly profiles: readonly LoadedProfile[];
  /** One line for each profile that was left out, naming the field. */
  readonly problems: readonly string[];
}

/** Compiles a user's pattern with RE2, which takes linear time on any input, so that no pattern can hang. */
export function compileSafely(pattern: string, flags = 0): RE2JS {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern), flags);
  } catch (error) {
    // RE2's own message quotes the translation, which the user never typed.
    const fault = error instanceof RE2JSSyntaxException ? error.getDescription() : (error as Error).message;
    throw new Refusal(
      `${fault} in \`${pattern}\` (patterns use RE2 syntax, which has no look-around and no back-references)`,
    );
  }
}

function safeMatcher(pattern: string): Matcher {
  const compiled = compileSafely(pattern);
  const names = Object.keys(compiled.namedGroups());
  if (names.length === 0) return (text) => (compiled.test(text) ? {} : undefined);
  return (text) => {
    const matcher = compiled.matcher(text);
    return matcher.find()
      ? Object.fromEntries(names.map((name) => [name, matcher.group(name) ?? undefined]))
      : undefined;
  };
}

/** Checks one profile or a list of them. A bad one is left out and the rest go on working. */
export function loadUserProfiles(input: unknown): UserProfiles {
  const profiles: LoadedProfile[] = [];
  const problems: string[] = [];
  for (const [index, candidate] of (Array.isArray(input) ? (input as unknown[]) : [input]).entries()) {
    const parsed = profileSchema.safeParse(candidate);
    const [issue] = parsed.error?.issues ?? [];
    const problem = parsed.data
      ? (badPattern(parsed.data) ?? unmatchedSample({ profile: parsed.data, compile: safeMatcher }))
      : `${
          issue.path
            .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
            .join('')
            .slice(1) || 'the profile'
        }: ${issue.message}`;
    const name = (candidate as Partial<Profile> | null)?.name;
    if (problem)
      problems.push(`profile ${typeof name === 'string' ? `"${name}"` : index + 1} was left out: ${problem}`);
    else profiles.push({ profile: parsed.data!, compile: safeMatcher });
  }
  return { profiles, problems };
}

function badPattern({ rules = [], children = [], signs, prefix, objectPatterns = {} }: Profile): string | undefined {
  const patterns = [
    ['signs', signs],
    ['prefix', prefix],
    ...Object.entries(objectPatterns).map(([key, pattern]) => [`objectPatterns.${key}`, pattern]),
    ...rules.flatMap(({ message, event, fields = {} }, index) =>
      [
        ['message', message],
        ['event', event],
        ...Object.entries(fields).map(([key, value]) => [`fields.${key}`, value]),
      ].map(([path, pattern]) => [`rules[${index}].${path}`, pattern]),
    ),
    ...children.map(({ suffix }, index) => [`children[${index}].suffix`, suffix]),
  ];
  for (const [path, pattern] of patterns) {
    if (pattern === undefined) continue;
    const unknown = [...pattern.matchAll(/\(\?P?<(\w+)>/g)].find(
      ([, name]) => !(CAPTURES as readonly string[]).includes(name),
    );
    if (unknown) return `${path}: the group "${unknown[1]}" is not one of ${CAPTURES.join(', ')}`;
    try {
      safeMatcher(pattern);
    } catch (error) {
      return `${path}: ${(error as Error).message}`;
    }
  }
  return undefined;
}

/** Names the first rule that does not match its own sample. */
export function unmatchedSample({ profile, compile }: LoadedProfile): string | undefined {
  for (const [index, rule] of (profile.rules ?? []).entries()) {
    const rulebook = new Rulebook([{ profile: { ...profile, rules: [rule] }, compile }]);
    const source = new MemorySource(new TextEncoder().encode(rule.sample));
    const reader = new RecordReader(source, PLAIN_LAYOUT, rulebook.keys);
    reader.read([0, source.size]);
    const entry = reader.entry();
    if (entry.format === 'text') return `rules[${index}].sample: this is not a whole log line in a known format`;
    if (!rulebook.match(entry, readEvent(entry))) return `rules[${index}].sample: the rule does not match it`;
  }
  return undefined;
}
