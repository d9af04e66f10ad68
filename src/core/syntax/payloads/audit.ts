const COLUMNS = /^>>> (?:Event|Status)(?:\[\w+\])? *\| \w+ *\| (\w+) *\| /;
const SERIALIZED_ERROR = /^\{.*?"message":"((?:[^"\\]|\\.)*)".*/;

/** A line of the Flink operator's audit table as `REASON: text`. Any other message stays as it is. */
export function withoutAuditColumns(message: string): string {
  const columns = COLUMNS.exec(message);
  return columns ? `${columns[1]}: ${message.slice(columns[0].length).replace(SERIALIZED_ERROR, '$1')}` : message;
}
