import { NAME, NAMESPACE } from './names';

/** What a log says of a Kubernetes object. A part that it does not give is undefined. */
export interface Reference {
  readonly kind?: string;
  /** The API group; empty for Kubernetes' core group. */
  readonly group?: string;
  /** Empty when the object is known to be cluster-scoped. */
  readonly namespace?: string;
  readonly name: string;
  readonly uid?: string;
}

const PATH = new RegExp(`^(?:(${NAMESPACE})?/)?([a-zA-Z\\d][\\w.:-]{0,252}|${NAME})$`);
const MEMBER = /"(kind|apiVersion|name|namespace|uid|Name|Namespace)": ?"([^"]*)"/g;
/** Longer values are dumps of whole objects, whose nested names are about other things. */
const MAX_REFERENCE_LENGTH = 700;

/** Reads `ns/name`, `/name`, `name` or a JSON object with a name. */
export function readReference(value: string): Reference | undefined {
  if (value.length > MAX_REFERENCE_LENGTH) return undefined;
  if (value.startsWith('{')) return readJsonReference(value);
  const path = PATH.exec(value);
  if (!path) return undefined;
  return { namespace: value.startsWith('/') ? '' : path[1], name: path[2] };
}

function readJsonReference(json: string): Reference | undefined {
  if (json.includes('{', 1)) return undefined;
  let kind, group, name, uid;
  let namespace = '';
  MEMBER.lastIndex = 0;
  for (let member; (member = MEMBER.exec(json));) {
    const [, key, value] = member;
    if (key === 'kind') kind = value;
    else if (key === 'apiVersion') group = groupIn(value);
    else if (key === 'uid') uid = value;
    else if (key.length === 'name'.length) name = value;
    else namespace = value;
  }
  return name ? { kind: kind || undefined, group, namespace, name, uid: uid || undefined } : undefined;
}

/** The group in `example.com/v1`, `v1` or `example.com/v1, Kind=Widget`. */
export function groupIn(apiVersion: string | undefined): string | undefined {
  const match = /^(?:([a-z\d.-]*)\/)?v\d\w*(?:$|, )/.exec(apiVersion ?? '');
  return match ? (match[1] ?? '') : undefined;
}
