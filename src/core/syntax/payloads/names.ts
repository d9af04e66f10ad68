/** What people put in place of a name, or of a part of one, before they share a log. Go's `<nil>` is none. */
const BLANKED =
  '<(?!(?:nil|none|unknown)>)[A-Za-z][\\w-]{0,40}>|\\[(?:REDACTED|[Rr]edacted|MASKED|[Mm]asked)\\]|\\$\\{\\w{1,40}\\}|REDACTED|X{3,}(?!X)|\\*{3,}(?!\\*)';
const EDGE = `(?:[a-z\\d]|${BLANKED})`;

/** The sources of patterns for an object's name and a namespace. */
export const NAME = `${EDGE}(?:(?:[a-z\\d.-]|${BLANKED})*${EDGE})?`;
export const NAMESPACE = `${EDGE}(?:(?:[a-z\\d-]|${BLANKED})*${EDGE})?`;

/** Until it is stored, an object goes by the stem of its name, which ends in a dash. */
const WHOLE_NAME = new RegExp(`^${NAME}-?$`);

export function isName(text: string): boolean {
  return WHOLE_NAME.test(text);
}
