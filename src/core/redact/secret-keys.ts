/** Judges a key and its value, wherever they stand: in a field, in a flag or in the middle of a text. */

/** Only a key's end says what it holds: `secretName` is a name, `clientSecret` a secret. */
const KEY_TAIL_LENGTH = 60;
const SECRET_KEY = new RegExp(
  '(?:pass_?(?:word|wd|phrase|code)|secret(?:_?id)?|token|credential|authorization|cookie|dockerconfigjson|dockercfg|client_?assertion|sensitive_?value' +
    '|(?:api|access|secret|private|priv|signing|encryption|master|account|client|licen[cs]e|auth|session|shared|ssh|tls' +
    '|app|admin|unseal|recovery|hmac|subscription|certificate|deploy|gossip|integration)_?key|key_data|connection_?string|auth_user_info|honeycomb_team|account_key_\\w+' +
    '|(?<!by|com|sur|over|proxy_)pass|pwd?|(?<!o)auth|(?:^|_)(?:creds?|jwt|psk|bearer|salt|pepper|t?otp|pin|mnemonic))' +
    's?(?:_?(?:value|data|hash|string|raw|bytes|plain|text|header|json|pem|base|b64|base64|env|vars|\\d+))?$',
);
const SECRET_WORD_INSIDE = /password|(?:token|secret)_/i;
const GO_TYPE = /^(?:core)?v1\.Secret$/;
const VARIABLE_OF_A_KEY = /^[A-Z][A-Z\d_]*_KEYS?$/;
/** Keys that look things up or are meant to be seen. */
const OPEN_KEY =
  /(?:pull_?secret|(?:pub|public|partition|sort|cache|label|annotation|topology|taint|selector|routing|object|s3|lock|queue|idempotency|foreign)_?key)s?$/;
/** In Kubernetes these mostly name a Secret. */
const NAMING_KEY =
  /^(?:secrets?|Secrets?)$|(?:^|[._-]|(?<=[a-z])(?=[A-Z]))(?:[eE]xisting|[mM]issing|[rR]equired|[sS]ource|[tT]arget|[oO]ld|[nN]ew|tls|TLS|ca|CA|[cC]ert\w{0,8}|[cC]redentials?|[pP]assword|[cC]onfig|[kK]ubeconfig)[._-]?[sS]ecrets?$/;
const MAX_HARMLESS_LENGTH = 2000;

const PLACEHOLDER =
  /^(?:|true|false|yes|no|on|off|never|always|null|nil|none|(?:en|dis)abled|required|optional|unset|basic|bearer|oidc|oauth2?|ldap|m?tls|<[a-z -]+>|\[(?:masked|redacted|hidden)?\]|redacted|\*+|\{\}|\$\(\w+\)|\$\{\w+\})$/i;
const FILE_PATH = /^(?:\.{0,2}\/[a-z._][a-z\d._-]*)(?:\/[a-z\d._-]+)+$/;
const OBJECT_PATH = /^(?:arn:[\w:-]+|[a-z\d][a-z\d-]*)(?:\/[a-z\d][a-z\d.-]*)+$/;
const OBJECT_NAME = /^(?:[a-z]{1,16}|[a-z\d]{1,24}(?:[./-]+[a-z\d]{1,24})+)$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function wordsOf(key: string): string {
  return key
    .slice(-KEY_TAIL_LENGTH)
    .replace(/(?<=[a-z\d])(?=[A-Z])|[^a-zA-Z\d]+/g, '_')
    .toLowerCase();
}

/** Whether a field of this name holds a secret, as opposed to naming one. */
export function isSecretKey(key: string): boolean {
  if (GO_TYPE.test(key)) return false;
  const words = wordsOf(key);
  return (SECRET_KEY.test(words) || VARIABLE_OF_A_KEY.test(key.slice(-KEY_TAIL_LENGTH))) && !OPEN_KEY.test(words);
}

/** Whether only its value can tell if a key such as `key`, `mailerKey` or `PASSWORD_ADMIN` holds a secret. A pager's routing key does. */
export function isDoubtfulKey(key: string): boolean {
  return (
    (/(?:key|signature|session_?id)$/i.test(key) || SECRET_WORD_INSIDE.test(key)) &&
    !OPEN_KEY.test(wordsOf(key).replace('routing', ''))
  );
}

/** Whether a value makes a doubtful key a secret one. */
export function isSecretByValue(key: string, value: string): boolean {
  if (!isDoubtfulKey(key) || /(?:name|ref|uid|version|file|path)$/i.test(key)) return false;
  return (
    looksRandom(value) || (SECRET_WORD_INSIDE.test(key) && /^(?=\D*\d)(?=.{0,200}[a-z]{3})\w{8,200}$/i.test(value))
  );
}

/** Whether a value was drawn by a machine, unlike a name, a word or a path. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/-]{16,}={0,2}$/.test(value)) return false;
  const isMixed = /[A-Z]/.test(value) && /[a-z]/.test(value);
  const digitRuns = value.match(/\d+/g)?.length ?? 0;
  return value.endsWith('=') || UUID.test(value) || (digitRuns > 1 && (isMixed || !/[/_-]/.test(value)));
}

/** Whether the value of a secret key is a switch, a count, or the name of the place where the secret is kept. */
export function isHarmless(key: string, value: string): boolean {
  if (value.length > MAX_HARMLESS_LENGTH) return false;
  if (PLACEHOLDER.test(value) || FILE_PATH.test(value)) return true;
  if (/(?:tokens|secrets|keys|credentials|passes|^pass)$/i.test(key) && /^\d{1,6}$/.test(value)) return true;
  // A constant, such as the `apiKey=METADATA` of a Kafka request, or the name of a variable.
  if (/[a-z]Key$/.test(key) && /^(?:\d{1,3}|[A-Z]{2,12}(?:_[A-Z]{2,12})*)$/.test(value)) return true;
  if (/secret(?:s|_?id)?$/i.test(key) && OBJECT_PATH.test(value)) return true;
  if (/(?:secret|credential)s?$/i.test(key) && /^[a-z\d-]+-(?:creds|credentials|auth|tls|certs?)$/.test(value))
    return true;
  if (!NAMING_KEY.test(key.slice(-KEY_TAIL_LENGTH))) return false;
  if (!key.endsWith('s') && value.includes(' ')) return false;
  const names = value.match(/[^\s,;"\\[\]]+/g) ?? [];
  return names.every(
    (name) => OBJECT_PATH.test(name) || (OBJECT_NAME.test(name.replace(/[.:]$/, '')) && !UUID.test(name)),
  );
}

/** The two halves of `{name: DB_PASSWORD, value: …}`, under the keys that they go by. */
export const NAME_HALF = /(?:name|key|path|var|variable|env|field|header|param|parameter|setting|option|flag)$/i;
export const VALUE_HALF = /(?:[vV]alue|VALUE|Val)$|^(?:val|old|new)$/;

/** Whether the name in such a pair, or the path of a JSON patch, makes its value a secret. */
export function namesSecretValue(name: string): boolean {
  return isSecretKey(name) || /^[/.]?(?:data|stringData)(?:[/.]|$)/.test(name);
}
