import { matchEnd } from '../syntax/payloads/value-extent';

const ERROR_OPENER =
  /(?:Get|Post|Put|Patch|Delete|EOF|context|dial|rpc|x509|tls|https?|oauth2|open|read|stat|failed|error|cannot|could|unable|invalid|unexpected|unauthorized|forbidden|timeout|timed|expired|missing|empty|must|no|not|the|too|is|was|has|does|secrets?|token|password|permission|access|connection|operation|field|value|required|unsupported|unknown|illegal|malformed|incorrect|wrong|denied|revoked|signature|authentication|status)(?=$|[\s:",;]|\.(?!\w))/iy;
/** `401 Unauthorized`, `AccessDenied`, `invalid_grant`, `ORA-01017`. */
const ERROR_CODE =
  /(?:[45]\d\d|(?=[A-Za-z_]{0,40}(?:Denied|Error|Exception|Invalid|Expired|Not?[A-Z]|Fail|Unauth|Forbidden|Timeout|Missing|Mismatch|Throttl|Exceeded|invalid_|unauthorized_|_denied|_error|_expired|_found))[A-Za-z_]{4,60}|[A-Z]{2,8}-?\d{3,7}(?=:))(?=$|[\s:",;\\)]|\.(?!\w))/y;
/** A word that more of a sentence follows, or the next link of a chain of errors. */
const WORD_IN_SENTENCE =
  /(?:[A-Za-z][a-z]{0,15}|[a-z]{1,20}(?:[./][A-Za-z]{1,30}){1,8}|k8s|s3),? [\w"'\\/]|[A-Za-z][A-Za-z./-]{1,60}: /y;
const SCHEME = /(?:Bearer|Basic|Token|Digest|Negotiate|Bot|Splunk|Key) (?![a-z]{1,12}\b(?![-.+/=]))/iy;
/** The key is what something failed to get, or the end of a path. */
const ATTEMPT =
  /(?:\b(?:not|cannot|can't|couldn't|to) \w+|\b(?!using)\w{2,}ing)(?: (?!with|using)[\w-]+){0,3} $|\/[\w.-]*$/i;
const ABSENCE = /\b(?:missing|find|found|for|required|get|getting|creat\w+|updat\w+|delet\w+|sync\w*) $/i;

/** Whether what follows `key: ` at `at` is the rest of an error, as in `refreshing token: 401 Unauthorized`. */
export function isCause(text: string, at: number, key: string, before: string): boolean {
  const follows = (pattern: RegExp): boolean => matchEnd(pattern, text, at) >= 0;
  if (follows(SCHEME)) return false;
  if (opensError(text, at)) return true;
  if (
    /^secrets?$/i.test(key) &&
    (follows(/[a-z\d-]{1,63}\/[a-z\d.-]{1,253} /y) ||
      (ABSENCE.test(before) && follows(/\[?[a-z][a-z\d.-]{0,252}(?![\w+=])/y)))
  )
    return true;
  // A password can be any word, so it takes more to show that a word is none.
  return follows(WORD_IN_SENTENCE) && (!/pass.|.pass|pw|cookie/i.test(key) || ATTEMPT.test(before));
}

export function opensError(text: string, at: number): boolean {
  return matchEnd(ERROR_OPENER, text, at) >= 0 || matchEnd(ERROR_CODE, text, at) >= 0;
}
