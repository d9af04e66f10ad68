import type { Span } from '../syntax/payloads/value-extent';

/** Secrets that are known by their look. A pattern's last group is the part to mask; without one, all of it. */
const SHAPES: readonly RegExp[] = [
  // Up to the end marker, or as far as it looks like a key when it was cut short.
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[^]){0,16000}(?=-----END)|[\w+/=\s\\⏎:,>-]+)/dg,
  // The tail of a key whose start was cut off, and base64 of any PEM block.
  /(?<![\w+/=\r\n\\⏎])([\w+/=\r\n\\⏎]{16,})-----END [A-Z\d ]{0,30}PRIVATE KEY/dg,
  /LS0tLS1CRUdJT[\w+/=]+/dg,
  /(?<![\w-])(?:[nt]|u00[\da-f]{2}|3D|20)?(eyJ[\w-]{8,}(?:\.[\w-]*){1,4})/dg,
  /(?:gh[pousr]_|github_pat_|glpat-|glrt-|xox[a-z]-|xapp-|dckr_pat_|dop_v1_|hv[sb]\.|ya29\.|GOCSPX-|sha256~)[\w.-]{16,}/dg,
  /(?<![a-zA-Z\d-])(?:[sr]k_(?:live|test)_|sk-(?:proj|ant)-|pypi-AgE|AGE-SECRET-KEY-|AIza)[\w-]{16,}/dg,
  /(?<![a-zA-Z\d-])(?:(?:hf_|npm_|sk-)[a-zA-Z\d]{30,}|SG\.[\w-]{22}\.[\w-]{20,}|K10[\da-f]{64}::\S+)/dg,
  /(?:AKIA|ASIA)[A-Z\d]{16}/dg,
  /(?:hooks\.slack\.com\/\w{1,20}|discord\.com\/api\/webhooks|api\.telegram\.org)\/([\w/:-]{16,})/dg,
  // A word such as "token" or "authentication" after the scheme is prose.
  /(?:[Bb]earer|BEARER)(?: {1,8}|%20)(?![A-Za-z][a-z]{0,15}(?![\w+/=~-]|\.\w))([\w.~+/=-]{6,})/dg,
  /Basic (?![A-Za-z][a-z]{0,15}(?![\w+/=]))([A-Za-z\d+/]{8,}={0,2})/dg,
  // A password may hold "/" or "@", but a port and a path are not one.
  /:\\{0,8}\/\\{0,8}\/[^\s"/:[]{0,256}:(?!\d{1,5}[/?,]|\/)((?:(?!:\/\/)[^\s"]){1,512})@(?=[\w[$])/dg,
  /https?:\/\/([\w.~%+-]{16,512})@/dg,
  /:([^\s":]{1,256})@(?:tcp|unix)\(/dg,
  /(?: -u| --user|--creds)[ =]\\{0,8}["']?[\w.@-]{1,100}:([^\s"'\\]+)/dg,
  /\b(?:mysql\w{0,8}|mariadb|sshpass|login) (?:[^\s]{1,80} ){0,8}?-p ?([^\s"\\-][^\s"\\]*)/dg,
  /(?:password(?: is)?|identified by) \\{0,8}["']([^"'\n]{1,256}?)\\{0,8}["']/dgi,
  /(?:password|token|api key) (?:is )?(?=[a-z]{0,40}\d)([a-z\d][\w+=!@#$%^*]{6,}(?:[.-][\w+=]{8,}){0,8})(?![\w/:-])/dgi,
  /<(?:password|token|secret|apikey)>([^<\n]{1,512})<\//dgi,
];

export function findSecretShapes(text: string): Span[] {
  const spans: Span[] = [];
  for (const shape of SHAPES) {
    for (const { indices } of text.matchAll(shape)) {
      const [start, end] = indices!.at(-1)!;
      spans.push({ start, end });
    }
  }
  return spans;
}
