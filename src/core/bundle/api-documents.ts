import { load } from 'js-yaml';

/** An item that is not judged is never parsed, which keeps Secrets unread and a big bundle quick. */
const WANTED_ITEM =
  /^ *(?:- )?(?:type: Warning|(?:init)?[cC]ontainerStatuses:|qosClass: |nodeInfo:|kind: (?:Pod|ClusterOperator)$)/m;
const SECRET_ITEM = /^(?:- | {2})?kind: Secret$/m;
/** Nine tenths of the text, and none of it is judged. */
const UNUSED_KEYS =
  'managedFields|annotations|labels|spec|images|relatedObjects|volumeMounts|resources|allocatedResources|podIPs|hostIPs?|source|imageID|' +
  'started|startTime|containerID|lastProbeTime|resourceVersion|generateName|blockOwnerDeletion|controller|reporting[A-Za-z]+';
const BULK = new RegExp(String.raw`^( *)(?:${UNUSED_KEYS}):.*\n(?:\1(?: |- ).*\n|\n)*`, 'gm');

export interface ApiDocuments {
  readonly items: unknown[];
  /** How many pieces could not be parsed. */
  readonly damaged: number;
}

/** The objects in JSON or YAML: lists, bare arrays or single ones, one document or several. */
export function readApiDocuments(text: string): ApiDocuments {
  const isJson = /^\s*[[{]/.test(text);
  const items: unknown[] = [];
  let damaged = 0;
  for (const piece of isJson ? text.split(/(?<=^\})\s*^(?=\{)/m) : yamlItemsOf(text)) {
    try {
      const value: unknown = isJson ? JSON.parse(piece) : load(piece);
      for (const each of [value].flat()) for (const item of itemsOf(each)) items.push(item);
    } catch {
      damaged++;
      if (isJson) for (const item of wholeItemsIn(piece)) items.push(item);
    }
  }
  return { items, damaged };
}

/** The items of a printed list that is cut off. */
function wholeItemsIn(json: string): unknown[] {
  const indent = /^( +)\{\r?$/m.exec(json)?.[1] ?? '';
  const end = json.lastIndexOf(`\n${indent}}`);
  try {
    return JSON.parse(`[${json.slice(json.indexOf(`\n${indent}{`), end)}}]`) as unknown[];
  } catch {
    return [];
  }
}

function itemsOf(value: unknown): unknown[] {
  const items = (value as { items?: unknown } | null)?.items;
  return Array.isArray(items) ? items : [value];
}

/** Each item of a list is a document of its own, so a cut costs only the last. */
function yamlItemsOf(text: string): string[] {
  return text
    .replaceAll('\r\n', '\n')
    .split(/^---.*\n/m)
    .flatMap((document) => {
      const list = /^(?:items:\n)?(?=- )/m.exec(document);
      if (!list || (list[0] === '' && list.index > 0)) return document;
      const items = document.slice(list.index + list[0].length);
      const end = items.search(/^[a-z]/im);
      return (end < 0 ? items : items.slice(0, end)).split(/^(?=- )/m);
    })
    .filter((item) => WANTED_ITEM.test(item) && !SECRET_ITEM.test(item))
    .map((item) => item.replace(BULK, ''));
}
