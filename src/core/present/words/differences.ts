import type { RecordEntry } from '../../index/record-reader';
import { maskVolatile } from '../../index/volatile';
import { briefValue, type Describer } from './describer';
import { listed } from './units';

const MAX_DIFFERENCES = 4;
const MAX_COMPARED_LENGTH = 4000;

/** How one record differs from another of its family, such as `readyReplicas 0→1`. Undefined if that has no short answer. */
export function describeDifference(describer: Describer, before: number, after: number): string | undefined {
  const [old, now] = [describer.entry(before), describer.entry(after)];
  const differences = differingWords(describer.headline(old), describer.headline(now));
  const fields = differences && differingFields(old, now);
  if (!fields) return undefined;
  differences.push(...fields);
  return differences.length > 0 && differences.length <= MAX_DIFFERENCES ? differences.join(', ') : undefined;
}

function differingFields(old: RecordEntry, now: RecordEntry): string[] | undefined {
  if (old.fields.length !== now.fields.length) return undefined;
  const differences: string[] = [];
  for (const [index, { key, value, isVolatile }] of now.fields.entries()) {
    const before = old.fields[index];
    if (before.key !== key) return undefined;
    if (isVolatile || before.value === value || /^err(?:or)?$/.test(key)) continue;
    const words = differingWords(before.value, value);
    if (words?.length === 0) continue;
    const isLong = Math.max(value.length, before.value.length) > 40;
    if (!isLong) differences.push(`${key} ${briefValue(before.value) || '""'}→${briefValue(value) || '""'}`);
    else
      differences.push(
        `${key}: ${listed(differingMembers(before.value, value) ?? words ?? ['changed'], MAX_DIFFERENCES - 1)}`,
      );
  }
  return differences;
}

/** For JSON and other dumps: the members that are new or have a new value. */
function differingMembers(old: string, now: string): string[] | undefined {
  const membersOf = (text: string): Map<string, string> => {
    const members = new Map<string, string>();
    for (const [, key, quoted, bare] of maskVolatile(text.slice(0, MAX_COMPARED_LENGTH)).matchAll(
      /"([\w.-]+)": ?(?:"([^"]*)"|([\w.-]+))/g,
    )) {
      let unique = key;
      while (members.has(unique)) unique += ' ';
      members.set(unique, briefValue(quoted ?? bare));
    }
    return members;
  };
  const before = membersOf(old);
  const changed = [...membersOf(now)].filter(([key, value]) => before.get(key) !== value);
  const differences = changed.map(
    ([key, value]) => key.trim() + (before.has(key) ? ` ${before.get(key)}→${value}` : `=${value}`),
  );
  return differences.length > 0 ? differences : undefined;
}

/** For texts of the same build: each word that differs, after the word that introduces it. */
function differingWords(old: string, now: string): string[] | undefined {
  if (old === now) return [];
  const wordsOf = (text: string): string[] =>
    maskVolatile(text.slice(0, MAX_COMPARED_LENGTH)).match(/[^\s,=:"'{}()[\]]+/g) ?? [];
  const [oldWords, words] = [wordsOf(old), wordsOf(now)];
  if (oldWords.length !== words.length) return undefined;
  const differences: string[] = [];
  for (const [index, word] of words.entries()) {
    if (word === oldWords[index]) continue;
    // Two in a row is another sentence, not another value.
    if (index > 0 && words[index - 1] !== oldWords[index - 1]) return undefined;
    // A word such as `0->2` is a change already.
    const change = word.includes('->') ? word : `${briefValue(oldWords[index])}→${briefValue(word)}`;
    // "is" or "has" alone does not say what changed.
    const isVague = (words[index - 1] ?? '').length <= 3;
    const before = words.slice(Math.max(index - (isVague ? 2 : 1), 0), index).filter((each) => !each.includes('/'));
    differences.push([...before, change, ...words.slice(index + 1, isVague ? index + 2 : 0)].join(' '));
  }
  return differences;
}
