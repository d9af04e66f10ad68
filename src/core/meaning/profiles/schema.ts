import * as z from 'zod';
import { CYCLE_MARKS, NOTICES, CAPTURES, STATES } from './vocabulary';

const pattern = z.string().min(1).max(2000);
const words = z.array(z.string().min(1));

const rule = z
  .strictObject({
    sample: z.string().describe('A whole log line that this rule must match. It is checked when the profile loads.'),
    message: pattern
      .optional()
      .describe("A pattern for the message, or for an event's text. Named groups fill captures."),
    event: pattern.optional().describe("A pattern for an event's reason. Only rules with this key see events."),
    fields: z
      .record(z.string(), pattern)
      .optional()
      .describe(
        'Fields that must be present, each with a pattern. `logger`, and `kind` for an event, count as fields.',
      ),
    set: z.partialRecord(z.enum(CAPTURES), z.string()).optional().describe('Captures with fixed values.'),
    cycle: z.enum(CYCLE_MARKS).optional().describe('The place of this message in a reconcile cycle.'),
    notice: z.enum(NOTICES).optional().describe('What this message means for findings.'),
  })
  .refine(({ message, event, fields }) => message ?? event ?? fields, { message: 'needs message, event or fields' });

const child = z.strictObject({
  kind: z.string().describe("The child's kind, such as Pod."),
  owners: words.optional().describe("The owner's kinds. Any kind, when left out."),
  kindPrefix: z.boolean().optional().describe("The child's name starts with the owner's kind in lower case."),
  suffix: pattern.describe("A pattern for what follows the owner's name. It may have the group replicaType."),
  replicaType: z.string().optional().describe('The replica type, where the name does not spell it out.'),
});

export const profileSchema = z.strictObject({
  name: z.string().min(1),
  signs: pattern
    .optional()
    .describe("A pattern that only this operator's records match. With it, the profile applies to no other's log."),
  jobKinds: words.optional().describe('Kinds that stand at the top of the job explorer.'),
  cycleKeys: words.optional().describe('Keys whose value identifies one reconcile.'),
  passKeys: words.optional().describe('Keys whose value identifies one scheduler pass.'),
  cyclePrefixes: words.optional().describe("Text at the start of a message that the cycle's number follows."),
  volatileKeys: words.optional().describe('Keys whose value never makes a record new.'),
  objectKeys: z
    .record(z.string(), z.string())
    .optional()
    .describe("Keys that hold an object's name, each with its kind."),
  objectPatterns: z
    .record(z.string(), pattern)
    .optional()
    .describe('Keys that write an object in a way of their own, each with a pattern that has the group name.'),
  prefix: pattern.optional().describe('A pattern for an object in front of every message. It has the group name.'),
  states: z.record(z.string(), z.enum(STATES)).optional().describe("The operator's status words, each with its state."),
  children: z.array(child).optional().describe('How the names of owned objects are made.'),
  rules: z.array(rule).optional().describe('What messages mean. The first rule that matches is used.'),
});

export type Profile = z.infer<typeof profileSchema>;
export type Rule = z.infer<typeof rule>;

/** The schema of a profile file and of the setting, for completion in the editor. */
export function profilesJsonSchema(): object {
  return z.toJSONSchema(z.array(profileSchema), { target: 'draft-7' });
}

/** The manifest's entry for the setting. `npm run generate` writes it there. */
export function profilesSetting(): object {
  const description =
    'What your own operators log: their cycles, objects and states. These come before the built-in profiles.';
  return { description, default: [], ...profilesJsonSchema(), $schema: undefined };
}
