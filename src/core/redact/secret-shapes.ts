import type { Span } from '../syntax/payloads/value-extent';
import { COMMAND_SHAPES } from './command-secrets';
import { looksRandom } from './secret-keys';

/** The words between "password" and the password: "for bob is", "was set to". */
const LINK = String.raw`(?: (?:for|of)(?: [^\s:]{1,60}){1,3}?(?::|(?= is| to| was)))?(?: is| was)?(?: now| (?:(?:re)?set |changed |rotated )?to)? \(?`;

/** Secrets that are known by their look. A pattern's last group is the part to mask; without one, all of it. */
const SHAPES: readonly RegExp[] = [
  // Up to the end marker, or as far as it looks like a key when it was cut short.
  /-----BEGIN (?:[A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?|OpenVPN [\w -]{1,30}?)-----((?:(?!-----)[^]){0,16000}(?=-----END)|[\w+/=\s\\⏎:,>-]+)/dg,
  // The tail of a key whose start was cut off, and base64 of any PEM block but a certificate.
  /(?<![\w+/=\r\n\\⏎])([\w+/=\r\n\\⏎]{16,})-----END [A-Z\d ]{0,30}PRIVATE KEY/dg,
  /LS0tLS1CRUdJT(?!iBDRVJU)[\w+/=]+/dg,
  /(?<![\w-])(?:[nt]|u00[\da-f]{2}|3D|20)?(eyJ[\w-]{8,}(?:\.[\w-]*){1,4})/dg,
  /(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|cbt|oas|agent)-|NR(?:AK|II|IQ)-|xox[a-z]-|xapp-|dckr_pat_|dop_v1_|hv[sb]\.|ya29\.|GOCSPX-|sha256~)[\w.-]{16,}/dg,
  /(?<![a-zA-Z\d-])(?:[sr]k_(?:live|test)_|sk-(?:proj|ant)-|pypi-AgE|AGE-SECRET-KEY-|AIza)[\w-]{16,}/dg,
  /(?<![a-zA-Z\d-])(?:(?:hf_|npm_|sk-)[a-zA-Z\d]{30,}|SG\.[\w-]{22}\.[\w-]{20,}|K10[\da-f]{64}::\S+)/dg,
  /(?:AKIA|ASIA)[A-Z\d]{16}/dg,
  /(?:hooks\.slack\.com\/\w{1,20}|discord\.com\/api\/webhooks|api\.telegram\.org)\/([\w/:-]{16,})/dg,
  // A word such as "token" or "authentication" after the scheme is prose.
  /(?:[Bb]earer|BEARER)(?: {1,8}|%20)(?![A-Za-z][a-z]{0,15}(?![\w+/=~-]|\.\w))([\w.~+/=-]{6,})/dg,
  /Basic (?![A-Za-z][a-z]{0,15}(?![\w+/=]))([A-Za-z\d+/]{8,}={0,2})/dg,
  // A password may hold "/" or "@", but a port and a path are not one.
  /:\\{0,8}\/\\{0,8}\/[^\s"/:[]{0,256}:(?!\d{1,5}[/?,]|\/)((?:(?!:\/\/)[^\s"]){1,512})@(?=[\w[$])/dg,
  // The same where a text was cut, as the reason of a failed job is before it gets here.
  /:\/\/[\w.-]{0,256}:(?!\d{1,5}(?![A-Za-z\d]))([^\s"/@]{1,512})$/dg,
  /(?:(?:https?|wss?):\/\/(?=[\w.~%+-]{16})|(?:nats|tls|rediss?):\/\/)([\w.~%+-]{6,512})(?::x-oauth-basic|:)?@/dg,
  /%3A%2F%2F[\w.-]{0,256}%3A((?:(?!%2F)[\w.~%+-]){1,512})%40/dgi,
  // An address with no scheme. An image's `name:tag@sha256:…` has no port.
  /(?<![\w./:-])[\w.-]{1,100}:(?!\/\/)([^\s"':/@]{4,256})@(?:\(|(?!sha\d)[\w.-]{1,253}:\d{2,5}\b)/dg,
  /jdbc:oracle:\w{3,4}:[\w$#]{1,100}\/([^\s@]{1,256})@/dg,
  // A line of `.pgpass`, and PostgreSQL's hashes of a password.
  /(?<![\w.:-])[\w.*-]{1,253}:(?:5432|6432|\*):[\w*-]{1,63}:[\w*-]{1,63}:([^\s"\\]+)/dg,
  /(?<=["'])md5(?=[a-z]{0,40}\d)\w{16,}|SCRAM-SHA-256\$[\w+/=:$]{16,}/dgi,
  // The private members of a JSON web key.
  /"(?:[dkpq]|d[pq]|qi)\\{0,8}": ?\\{0,8}"(?=[\w-]{0,40}[A-Z])([\w-]{16,})(?=\\{0,8}")/dg,
  // Go's JSON decoders quote the bytes around a fault, wherever they fall.
  /(?:byte of|bigger context) \.\.\.\|([^\n]{1,200}?)\|\.\.\./dg,
  /:([^\s":]{1,256})@(?:tcp|unix)\(/dg,
  // A Ceph key, a bootstrap token, a password's hash, and gzip in base64, which is how Helm stores a release.
  /(?<![\w+/])AQ[A-D][\w+/]{35}==/dg,
  /(?<![\w.-])(?=[a-z.]{0,22}\d)[a-z\d]{6}\.[a-z\d]{16}(?![\w.-])/dg,
  /\$(?:2[aby]|apr1|[156y]|argon2id?|scrypt)\$[\w$./+=,]{16,}/dg,
  /H4sIA[\w+/=]{24,}/dg,
  /(?:pass(?:word|phrase)(?: is| to| was)?|identified (?:with \w{1,40} )?by) \\{0,8}["']([^"'\n]{1,256}?)\\{0,8}["']/dgi,
  new RegExp(
    String.raw`(?:password|passphrase|token|(?:api|access|secret|license) key|client secret|secret value|secret(?= is)|\bAUTH)${LINK}\\{0,8}["']?(?=[a-z]{0,40}\d)(?!\d+[a-z]{0,2}\b)([a-z\d][\w+=!@#$%^*]{6,}(?:[.-][\w+=]{8,}){0,8})(?![\w/:-])`,
    'dgi',
  ),
  /\bcredentials \\{0,8}["']?[\w.@-]{1,100}:(?!\d{1,5}\b|\/)([^\s"'\\]{4,})/dgi,
  // With a slash it may be a namespace and a name, which have no capitals.
  /\b[cC]redentials \\{0,8}["']?[\w.@-]{1,100}\/(?=[a-z\d]{0,40}[A-Z!@#$%^&*])([^\s"'\\/]{6,})(?![^\s"'\\])/dg,
  /\b[A-Z_]{0,60}(?:PASSWORD|TOKEN|SECRET|_KEY)\\{0,8}"? (?:changed from|has (?:the )?value) \\{0,8}"?([^\s"\\]+(?:\\{0,8}"? to \\{0,8}"?[^\s"\\]+)?)/dg,
  /\b[sS]ecret [^\n]{0,200}? value:? \\{0,8}"([^"\\\n]{1,512})/dg,
  // No word of a sentence has a capital or a sign inside it.
  new RegExp(
    String.raw`[pP]ass(?:word|phrase)${LINK}(?!\w{0,40}(?:Secret|Ref\b|Policy|Error|Exception))(\w{0,40}(?:[a-z][A-Z]|\w[!@#$%^&*+]\w)[^\s"'\\,;]*)`,
    'dg',
  ),
  /<[\w:-]{0,40}(?:password|passphrase|token|secret|apikey|(?:access|private)key)>([^<\n]{1,512})<\//dgi,
  ...COMMAND_SHAPES,
];

/** Places where a value is a secret if it looks random: after a vendor's prefix, and in the path of a webhook. */
const PLACES: readonly RegExp[] = [
  /(?<![\w-])[a-z]{2,8}(?:_[a-z\d]{1,8})?_(?=[a-z\d]{0,40}[A-Z])([A-Za-z\d]{24}[\w-]*)/dg,
  /(?<![\w-])(?:shp(?:at|ca|pa|ss)_|dapi|do[opr]_v1_|whsec_|nvapi-|xai-|tskey-\w{1,10}-|key-)([\w-]{30,})/dg,
];
const WEBHOOK_URL =
  /https?:\/\/(?=[^\s"']{0,200}(?:hook|notify|\/(?:ping|push|trigger|integrations?)\/))[^\s"'/]{1,253}(\/[^\s"'\\?]{1,1000})/dgi;

export function findSecretShapes(text: string): Span[] {
  const isRandom = ({ start, end }: Span): boolean => {
    const value = text.slice(start, end);
    return looksRandom(value) || (/^[a-z\d]{20,}$/i.test(value) && /[\dA-Z]/.test(value));
  };
  const segmentsOf = ({ start, end }: Span): Span[] => spansOf(/[\w-]{16,}/dg, text.slice(start, end), start);
  const candidates = [
    ...PLACES.flatMap((place) => spansOf(place, text)),
    ...spansOf(WEBHOOK_URL, text).flatMap(segmentsOf),
  ];
  return [...SHAPES.flatMap((shape) => spansOf(shape, text)), ...candidates.filter(isRandom)];
}

function spansOf(pattern: RegExp, text: string, offset = 0): Span[] {
  return Array.from(text.matchAll(pattern), ({ indices }) => {
    const [start, end] = indices!.at(-1)!;
    return { start: offset + start, end: offset + end };
  });
}
