import type { Finding } from '../../findings/finding';
import { errorsRunTogether, generalised, networkCauseOf } from '../../meaning/causes';
import { rootOfEntry } from '../../meaning/failures';
import type { Form } from '../../patterns/forms';
import { withoutMeasures } from '../../syntax/tokens';
import type { Describer } from './describer';
import { formatCount, listed, shortened } from './units';

const MAX_TEXTS = 200;
const MAX_NAMED = 3;
const MAX_NAME_LENGTH = 60;
const NOUNS = /^(?:namespace|lease|file|secret|configmap|volume|claim|resource|service|node|pod|image|bucket|key)$/i;
/** What differs between retries and names nothing: a number, an address, a generated name, a URL's query. */
const FLEETING =
  /^[^a-z]*$|…|^[\d.:>-]+[a-zµ]{0,2}$|-[b-df-hj-np-tv-xz24-9]{5}$|[?&]\w+=|\d{6}|^(?=.*\d.*\d)[\w-]{20,}$/i;

/** One cause, such as a server that does not answer, can be put in several ways, or come with a second error. Empty if a group has only one. */
export function describeWordings(describer: Describer, group: readonly Finding<{ worst: number }>[]): string {
  const isNetwork = networkCauseOf(group[0].cause) !== undefined;
  const wordingOf = ({ details, object }: (typeof group)[number]): string => {
    const entry = describer.entry(details.worst);
    const { length: errors } = errorsRunTogether(describer.headline(entry));
    return `${errors} ${isNetwork ? generalised(rootOfEntry(entry), object?.name) : ''}`;
  };
  const { size } = new Set(group.slice(0, MAX_TEXTS).map(wordingOf));
  return size > 1 ? `, in ${formatCount(size)}${group.length > MAX_TEXTS ? '+' : ''} wordings` : '';
}

/** For like records that name different things: how many, and which. Empty if they all name the same. */
export function describeVariety(describer: Describer, records: readonly number[], told: number): string {
  const { log } = describer.analysis;
  const { origin } = log.statementOf(told).form;
  const byForm = new Map<Form, number>();
  for (const record of records)
    if (log.statementOf(record).form.origin === origin) byForm.set(log.statementOf(record).form, record);
  if (byForm.size < 2) return '';

  const texts = [...byForm.values()].slice(-MAX_TEXTS).map((record) =>
    withoutMeasures(describer.headline(describer.entry(record)))
      .split(/[\s"'`,;()[\]{}]+/)
      .map((word) => word.replace(/[.:]+$/, '')),
  );
  const sets = texts.map((words) => new Set(words.map((word) => word.toLowerCase())));
  const differs = (word: string): boolean => !FLEETING.test(word) && sets.some((set) => !set.has(word.toLowerCase()));
  const places = texts.flatMap((words) => {
    const at = words.findIndex(differs);
    return at < 0 ? [] : { name: words[at], noun: words[at - 1] ?? '', length: words.length };
  });
  const names = [...new Set(places.map(({ name }) => shortened(name, MAX_NAME_LENGTH)))];
  if (names.length < 2) return '';
  const [{ noun, length }] = places;
  const isNoun = NOUNS.test(noun) && places.every((place) => place.noun === noun);
  const isOneWording = places.every((place) => place.length === length);
  const count = formatCount(names.length) + (byForm.size > MAX_TEXTS ? '+' : '');
  if (!isNoun && !isOneWording) return `, in ${count} wordings`;
  return `, for ${count} ${isNoun ? `${noun.toLowerCase()}s` : 'names'}: ${listed(names, MAX_NAMED)}`;
}
