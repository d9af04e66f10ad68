const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '"': '"',
  "'": "'",
  '/': '/',
  '\\': '\\',
};

const ESCAPE = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}(?:\\x[\da-fA-F]{2}){0,255}|[^])/g;
/** Bounded, so that the match never needs a deep stack. */
const JSON_STRING = /^[ !#-[\]-\uffff]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[ !#-[\]-\uffff]*){0,2000}$/;
const MAX_CODE_POINT = 0x10ffff;
const utf8 = new TextDecoder();

/** Undoes one level of JSON or Go quoting. An unknown escape stays as written. */
export function unescape(text: string): string {
  if (!text.includes('\\')) return text;
  // The native parser is several times faster, and nearly every string suits it.
  return JSON_STRING.test(text) ? (JSON.parse(`"${text}"`) as string) : text.replace(ESCAPE, unescapeOne);
}

function unescapeOne(escape: string): string {
  if (escape.length === 2) return SIMPLE_ESCAPES[escape[1]] ?? escape;
  if (escape[1] === 'x') {
    // Go's \xHH is a byte, so a run of them is UTF-8.
    const bytes = escape.slice(2).split('\\x');
    return utf8.decode(Uint8Array.from(bytes, (hex) => parseInt(hex, 16)));
  }
  const codePoint = parseInt(escape.slice(2), 16);
  return codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : escape;
}
