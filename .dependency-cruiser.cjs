/** A layer may import from itself and from the layers named. */
const layer = (name, ...allowed) => ({
  name: `${name}-layer`,
  severity: 'error',
  from: { path: `^src/${name}/` },
  to: { path: '^(src|test|scripts)/', pathNot: `^src/(${[name, ...allowed].join('|')})/` },
});

module.exports = {
  forbidden: [
    {
      name: 'no-import-cycles',
      comment: 'Type imports are erased, so a cycle that passes through one does not exist at run time.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    layer('core'),
    layer('timeline', 'core'),
    layer('engine', 'core'),
    layer('cli', 'engine', 'core'),
    layer('editor', 'engine', 'core', 'timeline'),
    {
      name: 'vscode-only-in-the-editor-layer',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(editor/|extension\\.ts$)' },
      to: { path: '^vscode$|/@types/vscode/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
