import type { Controller } from '../analysis/controllers';
import { fixed, listOf, type TreeNode } from './tree-node';
import type { Describer } from './words/describer';
import { counted, formatCount, formatDuration } from './words/units';

const MAX_OPEN = 5;

/** The tree's list of controllers, if the log shows any at work. */
export function controllersNode(describer: Describer): TreeNode | undefined {
  const { list } = describer.analysis.controllers;
  if (list.length === 0) return undefined;
  return {
    key: 'controllers',
    label: 'Controllers',
    description: String(list.length),
    icon: 'runs',
    children: () => listOf(list, (controller) => controllerNode(describer, controller, list.length <= MAX_OPEN)),
  };
}

function controllerNode(
  describer: Describer,
  { name, cycles: own, errors, lengths }: Controller,
  isOpen: boolean,
): TreeNode {
  const { cycles } = describer.analysis;
  const lineNode = (key: string, label: string, record: number): TreeNode => {
    const object = describer.analysis.objectOf(record);
    const description = [object && describer.nameOf(object), describer.times.of(record)].filter(Boolean).join(' · ');
    return { key, label, description, icon: 'line', record };
  };
  // Two equal times may come from a clock that counts whole seconds.
  const length = (milliseconds: number): string => (milliseconds === 0 ? '<1s' : formatDuration(milliseconds));
  // A sidebar has no room for the durations beside a name, so each has a line.
  const parts = [
    lengths && {
      key: 'median',
      label: `Median ${length(lengths.median)}`,
      description: lengths.count < own.length ? `of ${formatCount(lengths.count)} timed` : '',
      icon: 'line' as const,
    },
    lengths &&
      lengths.longest > 0 &&
      lineNode('worst', `Worst ${length(lengths.longest)}`, cycles.first[lengths.longestCycle]),
    errors.length > 0 && lineNode('error', 'Latest error', errors[errors.length - 1]),
  ];
  return {
    key: name,
    label: name || 'Name not logged',
    description: [
      errors.length > 0 && counted(errors.length, 'error line'),
      own.length > 0 && counted(own.length, 'cycle'),
    ]
      .filter(Boolean)
      .join(' · '),
    icon: 'runs',
    record: own.length > 0 ? cycles.first[own[0]] : errors[0],
    isOpen,
    children: parts.some(Boolean) ? () => fixed(parts) : undefined,
  };
}
