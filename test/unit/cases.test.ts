import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(__dirname, '../..');
/** The cases are kept beside the project, with the program that checks them. */
const CASES = join(ROOT, '../shared/cases');
const CHECKER = join(ROOT, '../shared/tools/check-cases');

describe('the cases in ../shared/cases', function () {
  this.timeout(300_000);
  if (!existsSync(CASES)) return void it.skip('hold');

  const names = readdirSync(CASES).filter((name) => name.endsWith('.case.json'));
  it('are there', () => assert.notEqual(names.length, 0));
  for (const prefix of new Set(names.map((name) => name.split(/[-.]/)[0])))
    it(`hold for ${prefix}`, () => check(CASES, prefix));
  it('hold for real incidents', () => check(join(ROOT, '../shared/logs/incidents')));
});

function check(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CHECKER, ...args], { cwd: ROOT, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
}
