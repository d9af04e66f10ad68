import * as vscode from 'vscode';
import { LEVELS } from '../core/syntax/entry';
import { ZONES } from '../core/present/words/times';
import { describeCondition } from '../core/present/filter-line';
import type { Condition } from '../core/query/filter';
import type { CondensedView } from './condensed-view';
import type { ExplorerNode } from './job-explorer';
import { command, hint, inert } from './messages';
import type { OpenLog } from './open-log';
import { pickOrType } from './pick-or-type';
import type { Places } from './places';
import { saveSetting, setting } from './settings';

interface FilterKind {
  readonly type: Condition['type'];
  readonly label: string;
  readonly example: string;
  readonly canExclude?: boolean;
}

const KINDS: readonly FilterKind[] = [
  { type: 'object', label: 'Object', example: 'with what it owns, or a pod', canExclude: true },
  { type: 'text', label: 'Text', example: 'in any case; a second one narrows', canExclude: true },
  { type: 'level', label: 'Level', example: 'this one or worse' },
  { type: 'controller', label: 'Controller', example: '', canExclude: true },
  { type: 'since', label: 'Since', example: '18:25, or 09-25 18:25:19' },
  { type: 'until', label: 'Until', example: '18:30, or 09-25 18:30:07' },
  { type: 'field', label: 'Field value', example: 'key=value', canExclude: true },
  { type: 'pattern', label: 'Pattern', example: 'RE2 syntax, in any case', canExclude: true },
  { type: 'verbosity', label: 'Verbosity', example: 'the highest V level to keep' },
];
const ZONE_LABELS = { utc: 'in UTC', local: 'in local time', written: 'as written' };
const DETAIL_LABELS = {
  log: ['List repeats in full', 'Fold repeats again'],
  bundle: ['List every finding', 'Show the overview again'],
};

type Action = vscode.QuickPickItem & { readonly run?: () => Promise<unknown> };

function separator(label: string): Action {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

/** Searching again in a filtered view searches within it. */
function narrowing(condition: Condition): Condition {
  return condition.type === 'text' || condition.type === 'pattern' ? { narrows: true, ...condition } : condition;
}

/** Filters on the condensed view, and how it shows repeats, fields and times. */
export function registerFilters(places: Places, condensed: CondensedView): vscode.Disposable {
  async function apply(log: OpenLog, conditions: readonly Condition[]): Promise<void> {
    const leavesRow =
      log.options.conditions.some(({ type }) => type === 'row') && !conditions.some(({ type }) => type === 'row');
    const progress = { location: vscode.ProgressLocation.Window, title: 'Filtering the log' };
    await vscode.window.withProgress(progress, () =>
      log.setOptions({ conditions: conditions.map(narrowing), detail: leavesRow ? 'examples' : undefined }),
    );
    await condensed.show(log, 0);
  }

  async function add(log: OpenLog, { type, label, example }: FilterKind, exclude: boolean): Promise<void> {
    const value = await (type === 'level'
      ? vscode.window.showQuickPick(LEVELS.slice(1), { title: label })
      : type === 'object' || type === 'controller'
        ? pickOrType(label, await log.ask('choices', type))
        : vscode.window.showInputBox({ title: label, prompt: example }));
    const isSingle = !KINDS.find((kind) => kind.type === type)?.canExclude;
    if (value)
      await apply(log, [
        ...log.options.conditions.filter((each) => !isSingle || each.type !== type),
        { type, value, exclude },
      ]);
  }

  async function chooseFilter(log: OpenLog): Promise<void> {
    const { conditions } = log.options;
    const adding = (kind: FilterKind, exclude: boolean): Action => ({
      label: exclude ? `Exclude ${kind.label.toLowerCase()}` : kind.label,
      description: kind.example,
      run: () => add(log, kind, exclude),
    });
    const removing = (condition: Condition): Action => ({
      label: `Remove: ${inert(describeCondition(condition))}`,
      run: () =>
        apply(
          log,
          conditions.filter((each) => each !== condition),
        ),
    });
    const actions = [
      separator('on'),
      ...conditions.map(removing),
      separator('show only'),
      ...KINDS.map((kind) => adding(kind, false)),
      separator('exclude'),
      ...KINDS.filter(({ canExclude }) => canExclude).map((kind) => adding(kind, true)),
    ];
    await (
      await vscode.window.showQuickPick(actions, {
        title: 'Filter the condensed view',
        placeHolder: 'A match brings its whole cycle',
      })
    )?.run?.();
  }

  async function chooseDisplay(log: OpenLog): Promise<void> {
    const listsAll = log.options.detail === 'all';
    const actions: Action[] = [
      {
        label: DETAIL_LABELS[log.isBundle ? 'bundle' : 'log'][Number(listsAll)],
        run: () =>
          log
            .setOptions({ detail: listsAll ? 'examples' : 'all' })
            .then(() => condensed.show(log, 0, { foldsAll: true })),
      },
      { label: 'Hide fields…', description: setting('hiddenFields').join(', '), run: () => chooseHiddenFields(log) },
      ...ZONES.filter((zone) => zone !== setting('times')).map((zone) => ({
        label: `Show times ${ZONE_LABELS[zone]}`,
        run: () => saveSetting('times', zone),
      })),
    ];
    await (await vscode.window.showQuickPick(actions, { title: 'Condensed view options' }))?.run?.();
  }

  return vscode.Disposable.from(
    // A key binding can pass conditions, such as [{ "type": "level", "value": "error" }].
    command('filter', async (conditions?: unknown) => {
      const log = await places.opener.withRecords(places.logs.wanted());
      await (Array.isArray(conditions) ? apply(log, conditions as Condition[]) : chooseFilter(log));
    }),
    command('clearFilters', () => apply(places.logs.wanted(), [])),
    command('viewOptions', () => chooseDisplay(places.logs.wanted())),
    command('filterByObject', async (node?: ExplorerNode) => {
      const { log, value } = await objectOf(places, node);
      if (!value) return hint('This line is about no object.');
      await apply(log, [
        ...log.options.conditions.filter(({ type }) => type !== 'object' && type !== 'row'),
        { type: 'object', value },
      ]);
    }),
  );
}

/** The object of a node in the job explorer, or else of the line under the cursor. */
async function objectOf(
  places: Places,
  node: ExplorerNode | undefined,
): Promise<{ log: OpenLog; value: string | undefined }> {
  if (node?.object) return { log: node.log, value: node.object };
  const { log, record } = await places.current();
  return { log, value: record === undefined ? undefined : await log.ask('objectAt', record) };
}

async function chooseHiddenFields(log: OpenLog): Promise<void> {
  const hidden = setting('hiddenFields');
  const keys = [...new Set([...hidden, ...(await log.ask('choices', 'field'))])];
  const items = keys.map((key) => ({ label: inert(key), key, picked: hidden.includes(key) }));
  const chosen = await vscode.window.showQuickPick(items, { title: 'Fields to hide', canPickMany: true });
  if (chosen)
    await saveSetting(
      'hiddenFields',
      chosen.map(({ key }) => key),
    );
}
