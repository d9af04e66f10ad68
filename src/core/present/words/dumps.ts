import { BETWEEN_DUMPS } from '../../syntax/payloads/before-after';

const TIME = /: "\d{4}-\d\d-\d\dT[^"]*"$/;
const CLOSING_OBJECT = / (?:of|for) (?:\w+ )?(?:[\w-]+\/)?([\w.-]+)$/;

/** A message with the dump that it announces. Of a dump before and after, only what is new is told. */
export function withDump(message: string, dump: string, objectName?: string): string {
  const [before, word, after] = dump.split(BETWEEN_DUMPS) as [string, string?, string?];
  if (after === undefined) return `${message} ${dump}`;
  const old = new Set(membersOf(before));
  const news = membersOf(after).filter((member) => !old.has(member));
  if (news.length === 0) return `${message} ${dump}`;
  const untimed = news.filter((member) => !TIME.test(member));
  const told = untimed.length > 0 && untimed.length < news.length ? [...untimed, '…'] : news;
  // The row names the object already, and the news needs the room.
  const lead = message.replace(/ \w+:$/, '').replace(CLOSING_OBJECT, (all, name) => (name === objectName ? '' : all));
  return `${lead} ${word} ${told.join(', ')}`;
}

function membersOf(dump: string): string[] {
  return dump.split('\n').map((line) => line.trim().replace(/,$/, ''));
}
