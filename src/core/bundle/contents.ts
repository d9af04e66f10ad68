import { Slab } from '../bytes/slab';
import { isKnownLog } from '../index/layout';
import { placementOf } from './layouts';

/** What a file of a bundle is read as. `text` is only searched for failed tests. */
export type Content = 'log' | 'objects' | 'text' | 'dump' | 'stamp';

/** Why a file of a bundle is not read. */
export const OMISSIONS = ['other', 'binary', 'secret', 'collector', 'copy', 'link', 'empty'] as const;
export type Omission = (typeof OMISSIONS)[number];

export interface LeftOut {
  readonly file: string;
  readonly reason: Omission;
}

/** Enough for the first item of a list, whose managed fields come before anything telling. */
export const CONTENT_BYTES = 1 << 16;
export const DUMP_SECTION = '==== START logs for container ';
/** Random bytes are one tenth control characters, and text has next to none. */
const MAX_CONTROL_SHARE = 0.02;
const BINARY_SAMPLE = 4096;

const SECRET_PATH = /(?:^|\/)(?:image-pull-)?secrets?(?:\/|\.(?:ya?ml|json|txt)$)/i;
const COLLECTOR_PATH =
  /(?:^|\/)(?:bundleGenerationError\.log|(?:must-)?gather\.logs?|[^/]*-?errors\.json|[^/]*-logs-errors\.log)$/;
const COLLECTOR_ERROR =
  /^(?:unable to retrieve container logs for |Error from server|(?:Create log request|Request log) error: ).*\s*$/;
const STAMP_PATH = /(?:^|\/)(?:timestamp|metadata\.(?:yaml|json))$/;
const LOG_PATH = /\.(?:log|out)(?:[.-][\w.-]+)?$|\/log$|[/_.-]logs(?:\.txt)?$|\/logs[/_-][^/]+\.txt$/i;
const TEXT_PATH = /(?:\.txt|(?:^|\/)[^./]*(?:log|output|stdout|stderr)[^./]*)$/i;
const YAML_START = /^(?:---\s*\n)?(?:- )?(?:action|apiVersion|count|deprecatedCount|eventTime|items|kind|metadata):/;
const OBJECT_WORDS = /involvedObject|regarding|containers|nodeInfo|kubelet|ClusterOperator/;
const SECRET_KIND = /^ {0,4}"?kind"?: "?Secret(?:List)?"?,?\s*$/m;
const TEST_REPORT = /<testsuites?\b|"SpecReports"|"SuiteDescription"|^\{(?:"Time":"[^"]*",)?"Action":"/m;
/** What people and kubectl's own warnings put before its output. */
const PREFACE = /^(?:(?:#|Warning: |[WE]\d{4} ).*\r?\n|\r?\n){0,20}/;
const JSON_START = /^\s*(?:\[\s*)?\{\s*"/;
const NODE_LIST =
  /^\{\s*"kind": ?"NodeList"|^\{\s*"apiVersion": "v1",\s*"items": \[[^]*"nodeInfo"|^(?:---\s*\n)?apiVersion: v1\s*\nitems:\s*\n- (?:.*\r?\n){1,400}? {2}spec:[^]*nodeInfo/;

export function isOmission(content: Content | Omission): content is Omission {
  return OMISSIONS.some((omission) => omission === content);
}

/** Whether a path alone says that a file is not to be opened. */
export function isSecretPath(path: string): boolean {
  return SECRET_PATH.test(path) && !placementOf(path);
}

/** A run of zeros, which a crash or a rotation leaves in a log, counts as one character. */
export function isBinary(head: Uint8Array): boolean {
  let [controls, others] = [0, 0];
  for (let at = 0; at < head.length && controls + others < BINARY_SAMPLE; at++) {
    const byte = head[at];
    if (byte === 0 && head[at - 1] === 0) continue;
    if (byte < 7 || (byte > 13 && byte < 32 && byte !== 27)) controls++;
    else others++;
  }
  return controls > 2 && controls > MAX_CONTROL_SHARE * others;
}

/** Whether a text begins as `kubectl cluster-info dump` does. */
export function beginsDump(text: string): boolean {
  return NODE_LIST.test(withoutPreface(text));
}

export function withoutPreface(text: string): string {
  return text.replace(PREFACE, '');
}

/** Whether a text begins as printed API objects do. */
export function beginsObjects(text: string): boolean {
  return [YAML_START, JSON_START].some((start) => start.test(withoutPreface(text)));
}

/** What a file holds, by its start in UTF-8. Its name counts only where the start does not tell. */
export function contentOf(path: string, head: Uint8Array): Content | Omission {
  if (isBinary(head)) return 'binary';
  const text = new TextDecoder().decode(head);
  if (!/[^\s\0]/.test(text)) return 'empty';
  if (COLLECTOR_PATH.test(path) || COLLECTOR_ERROR.test(text)) return 'collector';
  if (text.includes(DUMP_SECTION) || beginsDump(text)) return 'dump';
  if (placementOf(path)) return 'log';
  if (STAMP_PATH.test(path)) return 'stamp';
  if (TEST_REPORT.test(text.slice(0, BINARY_SAMPLE))) return 'text';
  const isYaml = YAML_START.test(withoutPreface(text));
  if (!isYaml && isKnownLog(Slab.ofCopy(head), head.length)) return 'log';
  if (beginsObjects(text)) {
    // YAML is parsed item by item, so a Secret among other objects can be passed over. JSON is parsed whole.
    const isWanted = OBJECT_WORDS.test(text);
    return SECRET_KIND.test(text) && !(isYaml && isWanted) ? 'secret' : isWanted ? 'objects' : 'other';
  }
  return LOG_PATH.test(path) ? 'log' : TEXT_PATH.test(path) ? 'text' : 'other';
}
