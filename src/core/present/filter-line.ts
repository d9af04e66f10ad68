import { clausesOf, type Condition } from '../query/filter';
import type { UnknownName } from '../query/select';

/** `(text "a" or text "b") and level error or worse`. */
export function describeFilter(conditions: readonly Condition[]): string {
  const clauses = clausesOf(conditions);
  return clauses
    .map((clause) => {
      const alternatives = clause.map(describeCondition).join(' or ');
      return clause.length > 1 && clauses.length > 1 ? `(${alternatives})` : alternatives;
    })
    .join(' and ');
}

export function describeCondition(condition: Condition): string {
  return `${condition.exclude ? 'not ' : ''}${wordsOf(condition)}`;
}

function wordsOf({ type, value }: Condition): string {
  if (type === 'level') return `level ${value} or worse`;
  if (type === 'verbosity') return `verbosity up to ${value}`;
  if (type === 'row') return 'one row';
  // Quotes keep an "and" or an "or" inside the value apart from the filter's own.
  return /\s/.test(value) && type !== 'since' && type !== 'until' ? `${type} "${value}"` : `${type} ${value}`;
}

export function describeUnknownName({ condition: { type, value }, nearest }: UnknownName): string {
  const offer = nearest.length > 0 ? `; the nearest ${nearest.length > 1 ? 'are' : 'is'} ${nearest.join(', ')}` : '';
  return `no ${type} in this log is named "${value}"${offer}`;
}
