import { isWrong } from '../../findings/finding';
import type { View } from '../view';
import { nameInFinding, pointOf } from './findings';
import { counted } from './units';

/** With the verdict's own word, what an editor shows beside its sidebar on a small screen, and the most for a line. */
const LENGTH = { usual: 115, most: 150 };
/** What half of that screen shows in small print. */
const BRIEF_LENGTH = 60;

/** One sentence for a view's verdict: the object and the root cause, in the log's own words. */
export function describeVerdict({ verdict, findings, describer, summary, conditions }: View): string {
  if (verdict === 'quiet') {
    const { records, blanks, formats } = summary.totals;
    if (records === blanks) return 'the log is empty';
    if (formats.text === records) return 'nothing to judge by, since no line is in a known format';
    const over = findings.filter(([{ standing }]) => standing === 'over').length;
    const scope = conditions.length > 0 ? 'in what the filter shows' : 'as far as this log shows';
    return `nothing is still wrong, ${scope}${over > 0 ? `; ${counted(over, 'problem is', 'problems are')} over` : ''}`;
  }
  const [[finding]] = findings;
  const name = finding.object ? `${nameInFinding(describer, finding.object)}: ` : '';
  const rest = describeRest(findings);
  return name + pointOf(describer, finding, LENGTH.usual - name.length, LENGTH.most - name.length - rest.length) + rest;
}

/** The verdict's word and its sentence, for where there are no columns. */
export function verdictSentence(view: View): string {
  return `${view.verdict.toUpperCase()}: ${describeVerdict(view)}`;
}

/** The root cause comes before the object, so that it is read wherever the line is cut. */
export function briefVerdict(view: View): string {
  const { verdict, findings, describer } = view;
  if (verdict === 'quiet') return verdictSentence(view);
  const [[finding]] = findings;
  const name = finding.object ? ` · ${nameInFinding(describer, finding.object)}` : '';
  const cause = pointOf(describer, finding, BRIEF_LENGTH, Math.max(LENGTH.usual - name.length, BRIEF_LENGTH));
  return `${verdict.toUpperCase()}: ${cause}${name}${describeRest(findings)}`;
}

function describeRest(findings: View['findings']): string {
  const others = findings.filter(([first]) => isWrong(first)).length - 1;
  return others > 0 ? ` (+${counted(others, 'more problem')})` : '';
}
