import type { Finding } from '../../findings/finding';
import type { FlappingDetails } from '../../findings/flapping';
import type { SilenceDetails } from '../../findings/silences';
import { fieldOf } from '../../syntax/entry';
import { briefValue, type Describer } from './describer';
import { counted, formatDuration, shortened } from './units';

const QUOTE_LENGTH = 70;

function quoted(describer: Describer, record: number): string {
  const headline = describer.headline(describer.entry(record), describer.analysis.objectOf(record));
  return `"${shortened(headline, QUOTE_LENGTH)}"`;
}

export function describeSilence({ standing, details }: Finding<SilenceDetails>, describer: Describer): string {
  const { controller, lasted, beat, period, times } = details;
  const who = controller === undefined ? 'the log' : controller ? `controller ${controller}` : 'the controller';
  const length = formatDuration(lasted);
  const what =
    standing !== 'over'
      ? `has been silent for ${length} while the log goes on`
      : `was silent ${times > 1 ? `${counted(times, 'time')}, for up to` : 'for'} ${length}, then resumed`;
  const object = describer.analysis.objectOf(beat);
  const isCycle = describer.analysis.cycles.ofRecord[beat] >= 0;
  const habit = isCycle && object ? `reconciled ${describer.nameOf(object)}` : `logged ${quoted(describer, beat)}`;
  return `${who} ${what}; it had ${habit} every ${formatDuration(period)}`;
}

export function describeFlapping({ details }: Finding<FlappingDetails>, describer: Describer): string {
  const { isExistence, sides, keys, rounds, lasted } = details;
  const quotes = sides.map((record) => quoted(describer, record));
  const values = sides.map((record) =>
    keys.map((key) => `${key}=${briefValue(fieldOf(describer.entry(record), key) ?? '')}`).join(' '),
  );
  const isOneMessage = quotes[0] === quotes[1] && keys.length > 0;
  const [one, other] = isOneMessage ? values : quotes.map((quote, side) => `${quote} ${values[side]}`.trimEnd());
  const pace = `${counted(rounds, 'time')}${lasted > 0 ? ` in ${formatDuration(lasted)}` : ''}`;
  if (sides[0] === sides[1])
    return `${`${quotes[0]} ${values[0]}`.trimEnd()} does not hold: the same change was made ${pace}`;
  return `${isExistence ? 'alternates' : 'flips'} between ${one} and ${other}${isOneMessage ? ` in ${quotes[0]}` : ''}, back and forth ${pace}`;
}
