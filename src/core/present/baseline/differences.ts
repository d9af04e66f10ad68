import type { Comparison } from '../../baseline/compare';
import { type Difference, Weight } from '../../baseline/difference';
import type { Spot } from '../../baseline/portrait';
import { oneLine } from '../../syntax/payloads/printable';
import { type CondensedLine, plainLine } from '../condensed';
import type { Describer } from '../words/describer';
import { shortenedError } from '../words/error-text';
import { counted, formatCount, formatDuration, listed, shortened } from '../words/units';

const MESSAGE_LENGTH = 320;
const MAX_VALUE_LENGTH = 50;
export const KIND_WIDTH = 'missing'.length;
const MAX_IN_OVERVIEW = 6;

/** What differs, in about `length` characters. */
export function describeDifference({ details, count, baselineCount }: Difference, length = MESSAGE_LENGTH): string {
  const withAside = (text: string, ...parts: (string | false)[]): string => {
    const aside = parts.filter(Boolean).join(', ');
    return shortenedError(text, Math.max(length - aside.length - 3, 40)) + (aside && ` (${aside})`);
  };
  switch (details.kind) {
    case 'new':
      return withAside(
        details.text,
        count > 1 && counted(count, 'time'),
        details.subjects > 1 && counted(details.subjects, 'object'),
        details.others > 0 && `with ${counted(details.others, 'more new line')}`,
      );
    case 'missing': {
      const usually = details.subjectKind
        ? `${details.subjects === 1 ? 'the one' : 'every'} ${details.subjectKind} there has it`
        : baselineCount > 1 && `${counted(baselineCount, 'time')} there`;
      return withAside(details.text, usually, details.others > 0 && `with ${counted(details.others, 'later step')}`);
    }
    case 'value': {
      const [good, bad] = [details.good, details.bad].map((values) =>
        listed(
          values.map((value) => shortened(value || '""', MAX_VALUE_LENGTH)),
          2,
        ),
      );
      const change = `${oneLine(details.label)} is ${bad}, and was ${good}`;
      if (details.unheard)
        return `${change}; not compared: ${counted(details.unheard, 'pattern')} that only the more verbose run has`;
      return details.text
        ? `${change}, in "${shortened(details.text, Math.max(length - change.length - 7, 30))}"`
        : change;
    }
    case 'rate': {
      const { of, good, bad, controller, tick } = details;
      const lead = controller ? `${oneLine(controller)}: ` : '';
      const percent = (share: number): string => `${Math.round(100 * share)}%`;
      if (of === 'duration')
        return `${lead}a cycle takes ${formatDuration(bad)}, and took ${good < tick ? `under ${formatDuration(tick)}` : formatDuration(good)}`;
      return (
        lead +
        (of === 'failures'
          ? `${percent(bad)} of cycles fail, and ${percent(good)} did`
          : `${formatCount(Math.round(bad))} cycles for each object, and there were ${formatCount(Math.round(good))}`)
      );
    }
    case 'outcome': {
      const { subjectKind, objects, own, lacking, reached, lasting } = details;
      if (lasting) return withAside(lasting, 'still wrong; the good run got over it');
      const names = `${oneLine(`${subjectKind} ${objects[0]}`)}${count > 1 ? ` and ${formatCount(count - 1)} more` : ''}`;
      const unlike = `unlike ${baselineCount === 1 ? 'the one' : `the ${formatCount(baselineCount)}`} in the good run`;
      if (own) return `${names}: ${own.text}, ${unlike}`;
      return `${names}: never got to ${lacking!.text}, ${unlike}${reached ? `; it parts after ${reached.text}` : ''}`;
    }
  }
}

function goodPlace({ line }: Spot): string {
  return `good:${line}`;
}

/** What a log's good run is called, and a spot in either run. */
export function namesIn(
  { name, split }: Comparison,
  describer: Describer,
): { name: string } & Record<'good' | 'bad', (spot: Spot) => string> {
  const bad = ({ record }: Spot): string => oneLine(describer.placeOf(record));
  return split === undefined
    ? { name, bad, good: goodPlace }
    : { name: `${name} ${describer.times.of(split) || describer.placeOf(split)}`, bad, good: bad };
}

/** A heading, and the first `most` differences. `placeOf` names a spot of the bad run. */
export function differenceLines(
  { name, differences }: Comparison,
  placeOf: (spot: Spot) => string,
  width: number,
  most = MAX_IN_OVERVIEW,
  goodPlaceOf = goodPlace,
): CondensedLine[] {
  if (differences.length === 0) return [plainLine(`Compared with ${oneLine(name)}: no difference that matters`)];
  const shown = differences.slice(0, most);
  const places = shown.map(({ bad, good }) => (bad ? placeOf(bad) : good ? goodPlaceOf(good) : ''));
  const placeWidth = Math.max(...places.map(({ length }) => length));
  const share = shown.length < differences.length ? `the first ${shown.length} of ` : '';
  return [
    plainLine(`Compared with ${oneLine(name)}: ${share}${counted(differences.length, 'difference')}`),
    ...shown.map((difference, index): CondensedLine => {
      const {
        details: { kind },
        weight,
        bad,
      } = difference;
      const lead = `${kind.padEnd(KIND_WIDTH)}  ${places[index].padEnd(placeWidth)}  `;
      return {
        ...plainLine(lead + describeDifference(difference, width - lead.length)),
        ...(bad && bad.component === undefined && { record: bad.record }),
        role: 'finding',
        accents: [{ start: 0, end: kind.length, style: weight === Weight.Grave ? 'warning' : 'plain' }],
        difference: index,
      };
    }),
  ];
}

export function differencesJson(comparison: Comparison | undefined): object[] {
  return (comparison?.differences ?? []).map((difference) => {
    const { details, bad, good, count, baselineCount } = difference;
    return {
      kind: details.kind,
      message: describeDifference(difference),
      file: (bad ?? good)?.file ?? null,
      line: (bad ?? good)?.line ?? null,
      count,
      baselineCount,
      baselineFile: good?.file ?? null,
      baselineLine: good?.line ?? null,
      object: (details.kind === 'outcome' && details.objects.at(0)) || null,
      component: (bad ?? good)?.component,
    };
  });
}
