import type { Span } from '../syntax/payloads/value-extent';
import { findKeyedSecrets } from './keyed-secrets';
import { decodedText, findOpaqueValues } from './opaque-values';
import { findPairedSecrets } from './paired-secrets';
import { findSecretData, mentionsSecret } from './secret-data';
import { findSecretShapes } from './secret-shapes';

export const MASK = '[masked]';
const BASE64 = /(?<![A-Za-z\d+/])(?:(?<=\\)[nt])?([A-Za-z\d+/]{11}[A-Za-z\d+/]*)={0,2}/g;
const USER_AND_PASSWORD = /^[\w.@-]{2,64}:[!-~]{4,}\n?$/;

/** Where a text has secrets, in order. `isAboutSecret` is for what the rest of its record says. */
export function findSecrets(text: string, isAboutSecret = mentionsSecret(text)): Span[] {
  return merged([
    ...findSecretShapes(text),
    ...findKeyedSecrets(text, isAboutSecret),
    ...(isAboutSecret ? findSecretData(text) : []),
    ...findPairedSecrets(text),
    ...findEncodedSecrets(text, isAboutSecret),
    ...findOpaqueValues(text),
  ]);
}

/** Replaces tokens, passwords, private keys and a Secret's data. */
export function maskSecrets(text: string, isAboutSecret?: boolean): string {
  return maskSpans(text, findSecrets(text, isAboutSecret));
}

/** For text that Loopfold put together, where a name before a colon is no key. */
export function maskSecretShapes(text: string): string {
  return maskSpans(text, merged(findSecretShapes(text)));
}

/** Masks a text that begins at `offset` of the one in which the spans were found. */
export function maskSpans(text: string, spans: readonly Span[], offset = 0): string {
  let [masked, done] = ['', 0];
  for (const { start, end } of spans) {
    if (end <= offset || start >= offset + text.length) continue;
    masked += text.slice(done, Math.max(start - offset, 0)) + MASK;
    done = end - offset;
  }
  return masked + text.slice(done);
}

function merged(spans: readonly Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) apart[apart.length - 1] = { start: last.start, end: Math.max(last.end, end) };
    else if (end > start) apart.push({ start, end });
  }
  return apart;
}

/** Base64 of a text that has a secret in it, such as a kubeconfig, or of any text where a Secret is the subject. */
function* findEncodedSecrets(text: string, isAboutSecret: boolean): Generator<Span> {
  for (const { index, 0: whole, 1: digits } of text.matchAll(BASE64)) {
    const decoded = decodedText(digits);
    if (decoded === undefined) continue;
    const isData = isAboutSecret && !decoded.startsWith('-----BEGIN CERT');
    if (isData || USER_AND_PASSWORD.test(decoded) || findSecrets(decoded).length > 0)
      yield { start: index + whole.indexOf(digits), end: index + whole.length };
  }
}
