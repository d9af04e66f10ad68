import { isWrong } from '../../findings/finding';
import { maskSecretShapes } from '../../redact/secrets';
import { codeBlock, escapeMarkdown } from '../markdown';
import { bytesOf, joined, maskingNote, MAX_REPORT_BYTES } from '../report';
import { counted } from '../words/units';
import { allBundleFindings, bundleOverviewOf } from './overview';
import type { BundleWords } from './words';

/** Markdown of a bundle's overview, and of what is still wrong in full. The bundle was read with or without masking. */
export function bundleReportOf(words: BundleWords, isWhole: boolean): string {
  const { masksSecrets, verdict, groups } = words.bundle;
  const phrase = (text: string): string => (masksSecrets ? maskSecretShapes(text) : text);
  const [, ...overview] = bundleOverviewOf(words, 'not in this overview').map(({ text }) => phrase(text));
  const head = [
    `### ${escapeMarkdown(phrase(`${verdict.toUpperCase()}: ${words.verdict()}`))}`,
    codeBlock(overview.join('\n'), 'text'),
  ];
  const all = allBundleFindings(words)
    .slice(1)
    .filter(({ target }) => target)
    .map(({ text }) => phrase(text));
  const wanted = isWhole
    ? all
    : all.slice(all.length - groups.length).slice(0, groups.filter(([first]) => isWrong(first)).length);
  const partsWith = (count: number): string[] => [
    ...head,
    ...(count > 0 ? ['#### Findings', codeBlock(wanted.slice(0, count).join('\n'), 'text')] : []),
    ...(count < wanted.length
      ? [`Left out for length: ${counted(wanted.length - count, 'finding')} that may still be wrong.`]
      : []),
    maskingNote(masksSecrets),
  ];
  let count = isWhole ? wanted.length : 0;
  while (count < wanted.length && bytesOf(partsWith(count + 1)) <= MAX_REPORT_BYTES) count++;
  return joined(partsWith(count));
}
