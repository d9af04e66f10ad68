import js from '@eslint/js';
import globals from 'globals';
import { builtinModules } from 'node:module';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['dist', 'out', '.cache', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
      // Enums are stored in typed arrays, which give them back as plain numbers.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
    },
  },
  {
    files: ['src/core/**/*.ts', 'src/timeline/**/*.ts'],
    rules: {
      'no-restricted-imports': ['error', { paths: ['vscode', ...builtinModules], patterns: ['node:*'] }],
      'no-restricted-globals': ['error', 'Buffer', 'process', 'require'],
    },
  },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
);
