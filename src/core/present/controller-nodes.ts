import type { Controller } from '../analysis/controllers';
import { fixed, listOf, type TreeNode } from './tree-node';
import type { Describer } from './words/describer';
import { counted, formatCount, formatDuration } from './words/units';

/** The tree's list of controllers, if the log shows any at work. */
export function controllersNode(describer: Describer): TreeNode | undefined {
  const { list } = describer.analysis.controllers;
  if (list.length === 0) return undefined;
  return {
    key: 'controllers',
    label: 'Controllers',
    description: String(list.length),
    icon: 'runs',
    children: () => listOf(list, (controller) => controllerNode(describer, controller)),
  };
}

function controllerNode(describer: Describer, { name, cycles: own, errors, lengths }: Controller): TreeNode {
  const { cycles } = describer.analysis;
  const lineNode = (label: string, record: number): TreeNode => {
    const object = describer.analysis.objectOf(record);
    const description = [object && describer.nameOf(object), describer.times.of(record)].filter(Boolean).join(' · ');
    return { key: label, label, description, icon: 'line', record };
  };
  // Two equal times may come from a clock that counts whole seconds.
  const length = (milliseconds: number): string => (milliseconds === 0 ? '<1s' : formatDuration(milliseconds));
  const parts = [
    lengths && lengths.longest > 0 && lineNode('Slowest cycle', cycles.first[lengths.longestCycle]),
    errors.length > 0 && lineNode('Latest error', errors[errors.length - 1]),
  ];
  return {
    key: name,
    label: name || 'Name not logged',
    description: [
      own.length > 0 && counted(own.length, 'cycle'),
      errors.length > 0 && counted(errors.length, 'error line'),
      lengths && `median ${length(lengths.median)}, worst ${length(lengths.longest)}`,
      lengths && lengths.count < own.length && `${formatCount(lengths.count)} timed`,
    ]
      .filter(Boolean)
      .join(' · '),
    icon: 'runs',
    record: own.length > 0 ? cycles.first[own[0]] : errors[0],
    children: parts.some(Boolean) ? () => fixed(parts) : undefined,
  };
}
