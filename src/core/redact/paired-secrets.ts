import type { Span } from '../syntax/payloads/value-extent';
import { isHarmless, isSecretKey } from './secret-keys';

const QUOTE = String.raw`\\{0,8}["']`;
const KEY = String.raw`([\w.-]{1,200})`;

/** A key and its value with no `:` or `=` between them. */
const PAIRS: readonly RegExp[] = [
  String.raw`\(b?${QUOTE}${KEY}${QUOTE}, ?b?${QUOTE}([^"'\\\n]{1,2000})`,
  String.raw`\((\w{1,40}\.[\w.-]{1,200}),([^\s()]{1,2000})\)`,
  String.raw`<(?:name|key)>${KEY}</\w{3,4}>(?:\s|\\{1,8}n|⏎){0,40}<(?:value|string)>([^<\n]{1,2000})`,
  // Only a setting's name has an underscore, and only a value has both digits and capitals.
  String.raw`(?<![\w.-])([A-Za-z]{1,30}_\w{1,100}) (?=[^\s"\\]{0,40}\d)(?=[^\s"\\]{0,40}[A-Z])([\w+/!@#$%^&*-]{8,200}={0,2})(?![\w:=.-])`,
].map((source) => new RegExp(source, 'dg'));

export function* findPairedSecrets(text: string): Generator<Span> {
  for (const pair of PAIRS) {
    for (const { 1: key, 2: value, indices } of text.matchAll(pair)) {
      const [start, end] = indices![2];
      if (isSecretKey(key) && !isHarmless(key, value)) yield { start, end };
    }
  }
}
