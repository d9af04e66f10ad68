import { transitionIn } from '../meaning/routine';
import type { Form } from '../patterns/forms';
import type { Log } from './log';

const ofForm = new WeakMap<Form, boolean>();

/** Whether a record's own words say that something went from one state to another. One record of a form is decoded. */
export function tellsTransition(log: Log, record: number): boolean {
  const { form } = log.statementOf(record);
  if (!ofForm.has(form)) ofForm.set(form, transitionIn(log.entry(record).message) !== undefined);
  return ofForm.get(form)!;
}
