import { unescape } from './escapes';
import { indent } from './indent';
import { layOutStack } from './stack';
import { containerSpan, quotedSpan } from './value-extent';

export interface Block {
  readonly kind: 'text' | 'json' | 'go' | 'yaml' | 'diff' | 'stack';
  readonly text: string;
}

export interface Decoded {
  readonly blocks: readonly Block[];
  /** One sentence for each limit that was hit. */
  readonly notes: readonly string[];
  readonly hiddenFrames: number;
}

interface Decoding {
  readonly summariseStacks: boolean;
  readonly notes: Set<string>;
  hiddenFrames: number;
}

/** Each level doubles the backslashes, so a record of 1 MB has no room for more. */
const MAX_ESCAPE_DEPTH = 20;
/** A shorter structure in the middle of a sentence is easier to read where it is. */
const MIN_EMBEDDED_LENGTH = 40;
const MIN_YAML_SHARE = 0.8;

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]{0,40}[mK]/g;
const BARE_QUOTE = /(?<!\\)(?:\\\\)*"/;
/** A lone `\n` could be part of a Windows path. */
const SURE_ESCAPE = /\\(?:"|n\\|n[ A-Z-]|u00[\da-f]{2}|x1b)/;
const JSON_START = /(?:\[\s{0,40})?\{\s{0,40}\\*"|\[\\*"/;
const GO_START =
  /(?<![\w.&*\]])(?:&|\*|\[\]|map\[[\w.]{1,40}\]){0,4}(?:\w{1,40}\.)?\w{1,60}(?: \{\})?\{(?=[\w"&]{1,80}[:{.,"])/;
const EMBEDDED = new RegExp(`(${JSON_START.source})|(${GO_START.source})|(?<![\\w\\\\])"`, 'g');
const DIFF_HEADER = /^(?:@@ .{0,80}@@|--- \S|diff -)/;
const YAML_KEY = /^ *(?:- )?[\w"][\w./"-]{0,200}:(?: |$)/;

/** Splits text into prose and payloads, each with its escapes undone and laid out for reading. */
export function decode(text: string, summariseStacks: boolean): Decoded {
  const decoding: Decoding = { summariseStacks, notes: new Set(), hiddenFrames: 0 };
  const blocks = decodeLevel(text, 0, decoding);
  return { blocks, notes: [...decoding.notes], hiddenFrames: decoding.hiddenFrames };
}

export function joinBlocks(blocks: readonly Block[]): string {
  return blocks.map(({ text }) => text).join('\n');
}

function decodeLevel(coloured: string, depth: number, decoding: Decoding): Block[] {
  const text = coloured.replace(COLOUR_CODE, '').replaceAll('\r\n', '\n');
  if (depth > MAX_ESCAPE_DEPTH) {
    decoding.notes.add(`Not decoded past ${MAX_ESCAPE_DEPTH} levels of escapes.`);
    return [{ kind: 'text', text }];
  }
  if (!text.includes('\n')) {
    const isEscaped = SURE_ESCAPE.test(text) && !BARE_QUOTE.test(text);
    return isEscaped ? decodeLevel(unescape(text), depth + 1, decoding) : splitEmbedded(text, depth, decoding);
  }
  const lines = text.trimEnd().split('\n');
  const stack = layOutStack(lines, decoding.summariseStacks);
  decoding.hiddenFrames += stack?.hiddenFrames ?? 0;
  if (stack) return [{ kind: 'stack', text: stack.text }];
  return readDiff(lines) ?? readYaml(lines) ?? splitEmbedded(text, depth, decoding);
}

function readDiff(lines: readonly string[]): Block[] | undefined {
  // A YAML list has dashes too, but go-cmp follows its own with a tab or a no-break space.
  const hasChange = lines.some((line) => /^(?:\+|- ?[\t\u00a0]|@@ )/.test(line));
  const start = lines.findIndex((line) => DIFF_HEADER.test(line) || /^[-+ \u00a0]/.test(line));
  return hasChange && start >= 0 ? afterProse(lines, start, 'diff') : undefined;
}

function readYaml(lines: readonly string[]): Block[] | undefined {
  const manifest = lines[0].indexOf(' apiVersion: ');
  if (manifest > 1) lines = [lines[0].slice(0, manifest), lines[0].slice(manifest + 1), ...lines.slice(1)];
  const start = lines.findIndex((line) => YAML_KEY.test(line));
  const body = lines.slice(start);
  if (start < 0 || lines[start].trimStart().startsWith('"') || body.length < 2) return undefined;
  const fitting = body.filter((line) => YAML_KEY.test(line) || /^(?:$|[ #]|- |---)/.test(line));
  const isYaml =
    fitting.length >= body.length * MIN_YAML_SHARE &&
    body.slice(1).some((line) => /^ *(?:- |[a-z][\w./-]{0,200}:)/.test(line));
  return isYaml ? afterProse(lines, start, 'yaml') : undefined;
}

function afterProse(lines: readonly string[], start: number, kind: Block['kind']): Block[] {
  const prose = lines.slice(0, start).join('\n').trim();
  const payload = { kind, text: lines.slice(start).join('\n') };
  return prose ? [{ kind: 'text', text: prose }, payload] : [payload];
}

/** Lifts JSON, Go dumps and quoted payloads out of a sentence. */
function splitEmbedded(text: string, depth: number, decoding: Decoding): Block[] {
  const blocks: Block[] = [];
  let prose = '';
  let done = 0;
  const endProse = (): void => {
    if (prose.trim()) blocks.push({ kind: 'text', text: prose.trim() });
    prose = '';
  };
  for (let at = 0, match; (EMBEDDED.lastIndex = at), (match = EMBEDDED.exec(text));) {
    const { 0: opening, 1: json, 2: go, index: start } = match;
    const span = json || go ? containerSpan(text, go ? start + opening.length - 1 : start) : quotedSpan(text, start);
    at = Math.min(span!.end + 1, text.length);
    const source = text.slice(start, at);
    let found: Block[];
    if (json || go) {
      if (source.length < MIN_EMBEDDED_LENGTH && source.length < text.length && !source.includes('\\')) continue;
      found = json?.includes('\\')
        ? decodeLevel(unescape(source), depth + 1, decoding)
        : [layOut(source, json ? 'json' : 'go', depth, decoding)];
    } else if (source.includes('\\') && text[span!.end] !== '\n') {
      found = decodeLevel(unescape(text.slice(span!.start, span!.end)), depth + 1, decoding);
    } else {
      // Without escapes the quotes are only punctuation, and may stand around a payload.
      at = source.includes('{') && !source.includes('\\') ? start + 1 : at;
      continue;
    }
    prose += text.slice(done, start);
    done = at;
    if (found.every(({ kind }) => kind === 'text')) {
      prose += opening === '"' ? `"${joinBlocks(found)}${text[span!.end] ?? ''}` : joinBlocks(found);
      continue;
    }
    endProse();
    for (const block of found) blocks.push(block);
  }
  prose += text.slice(done);
  endProse();
  return blocks;
}

function layOut(source: string, syntax: 'json' | 'go', depth: number, decoding: Decoding): Block {
  const expand = (literal: string): string => {
    const inside = quotedSpan(literal, 0)!;
    const blocks = decodeLevel(unescape(literal.slice(inside.start, inside.end)), depth + 1, decoding);
    const text = joinBlocks(blocks);
    if (blocks.length === 1 && blocks[0].kind === 'json') return `/* in a string */ ${text}`;
    if (text.includes('\n')) return `\`\n${text.replace(/^/gm, '  ')}\``;
    return text.includes('"') ? `\`${text}\`` : `"${text}"`;
  };
  return { kind: syntax, text: indent(source, { syntax, expand, onLimit: (note) => decoding.notes.add(note) }) };
}
