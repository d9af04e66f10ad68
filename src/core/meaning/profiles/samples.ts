import { NAME, NAMESPACE } from '../../syntax/payloads/names';

/** Writers of sample lines for the built-in profiles, in the loggers that their operators use. */

export function klogLine(body: string): string {
  return `I0305 10:15:30.123456       1 controller.go:41] ${body}`;
}

export function jsonLine(msg: string, fields: object = {}): string {
  return JSON.stringify({ level: 'info', ts: '2024-03-05T10:15:30Z', msg, ...fields });
}

export function eventLine(kind: string, reason: string, text: string): string {
  const object = `Kind:"${kind}", Namespace:"demo", Name:"alpha", UID:"u-1", APIVersion:"v1", ResourceVersion:"7", FieldPath:""`;
  return klogLine(`Event(v1.ObjectReference{${object}}): type: 'Normal' reason: '${reason}' ${text}`);
}

/** An object's name, after its namespace where the operator writes one. */
export const NAMED = `(?:(?<namespace>${NAMESPACE})/)?(?<name>${NAME})`;
/** The five characters that Kubernetes adds to a generated name. */
export const RANDOM = '[a-z0-9]{5}';
