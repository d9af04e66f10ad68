import { ensure } from '../bytes/tables';

export interface Condition {
  readonly type:
    'object' | 'controller' | 'level' | 'verbosity' | 'since' | 'until' | 'field' | 'text' | 'pattern' | 'row';
  readonly value: string;
  readonly exclude?: boolean;
  /** It must hold as well as the others of its type, and is no alternative to them. */
  readonly narrows?: boolean;
}

/** The conditions as clauses that must all hold. The conditions within a clause are alternatives. */
export function clausesOf(conditions: readonly Condition[]): Condition[][] {
  const clauses = new Map<string | number, Condition[]>();
  for (const [index, condition] of conditions.entries()) {
    const { type, value, narrows } = condition;
    const kind = type === 'field' ? `${value.split('=')[0]}=` : type;
    ensure(clauses, narrows || isAbsolute(condition) ? index : kind, () => []).push(condition);
  }
  return [...clauses.values()];
}

/** Whether a record that fails the condition stays out even when its cycle has a match. */
export function isAbsolute({ type, exclude }: Condition): boolean {
  return Boolean(exclude) || type === 'verbosity';
}
