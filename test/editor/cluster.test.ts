import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FakeCluster, requireKubectl } from '../support/fake-cluster';
import { GEAR_PROFILE } from '../support/gear-profile';
import { iso, steady } from '../support/lines';
import { editorPage, eventually, workspaceFolder } from './support';
import { closeEverything, frontDocument, notification, pick, run, withSetting } from './support/logs';

const viewShows = (pattern: RegExp) => eventually(() => assert.match(frontDocument().getText(), pattern));

async function question(title: string) {
  const page = await editorPage();
  const widget = page.locator('.quick-input-widget:visible');
  await widget.filter({ has: page.getByPlaceholder(title).or(page.getByText(title)) }).waitFor();
  return widget.locator('.quick-input-box input');
}

async function chooseContext() {
  void run('openFromCluster');
  await (await question('Choose a context')).press('Enter');
}

describe('opening from a cluster', () => {
  let kubectl: string;
  let cluster: FakeCluster;
  const environment = { ...process.env };
  const withKubectl = (test: () => Promise<void>) => () => withSetting('loopfold.kubectlPath', kubectl, test);

  async function followPod() {
    const pod = cluster.addPod('operator-0');
    const lines = steady(0, 3, 1).map((line) => pod.log(iso(0), line));
    await chooseContext();
    await (await question('Namespace in')).press('Enter');
    await pick('manager');
    await pick('Follow');
    await viewShows(/3 cycles in 1 run/);
    await eventually(() => pod.followers.size === 1);
    return { pod, lines };
  }

  before(function () {
    kubectl = requireKubectl(this);
  });
  beforeEach(async () => {
    cluster = await FakeCluster.start();
    Object.assign(process.env, cluster.env);
  });
  afterEach(async () => {
    await closeEverything();
    await cluster.stop();
    for (const key of Object.keys(cluster.env)) delete process.env[key];
    Object.assign(process.env, environment);
  });

  it(
    "follows a pod's log, and ends kubectl when the view closes",
    withKubectl(async () => {
      const { pod } = await followPod();
      for (const line of steady(90, 2, 2)) pod.log(iso(90), line);
      await viewShows(/ready 1→2/);
      await closeEverything();
      await eventually(() => pod.followers.size === 0);
    }),
  );

  it(
    'ends kubectl when reading is stopped, and can show the capture again',
    withKubectl(async () => {
      const { pod } = await followPod();
      await run('stopReading');
      await eventually(() => pod.followers.size === 0);
      await run('openCondensed');
      await viewShows(/^Stopped, because.*3 cycles in 1 run/s);
    }),
  );

  it(
    'applies new profiles, and goes on following',
    withKubectl(async () => {
      const { pod } = await followPod();
      await withSetting('loopfold.profiles', [GEAR_PROFILE], async () => {
        for (const line of steady(90, 2, 2)) pod.log(iso(90), line);
        const view = (await editorPage()).locator('.editor-group-container.active');
        await view
          .getByText(/Gear\srunning/)
          .first()
          .waitFor();
        await viewShows(/5 cycles.*Gear running 1→2/s);
      });
    }),
  );

  it(
    'says in the view that it reconnects, and why it stopped',
    withKubectl(async () => {
      const { pod } = await followPod();
      const view = (await editorPage()).locator('.editor-group-container.active');
      const pulse = (await editorPage()).locator('.statusbar-item[id$="loopfold.status"] .codicon-pulse');
      await pulse.waitFor();
      await cluster.goOffline();
      await view
        .getByText(/Reconnecting\sto\spod\soperator-0/)
        .first()
        .waitFor();
      await cluster.comeOnline();
      await view
        .getByText(/Reconnecting/)
        .first()
        .waitFor({ state: 'hidden' });
      await eventually(() => pod.followers.size === 1);
      cluster.deletePod(pod);
      await view
        .getByText(/Stopped,\sbecause\sthe\spod\soperator-0\sno\slonger\sexists/)
        .first()
        .waitFor();
      await pulse.waitFor({ state: 'hidden' });
    }),
  );

  it(
    'takes a namespace as it is typed, or one that is chosen from its matches',
    withKubectl(async () => {
      await chooseContext();
      const input = await question('Namespace in');
      await input.pressSequentially('op');
      await input.press('Enter');
      await notification(/found no deployment or pod in op$/);

      await chooseContext();
      await (await question('Namespace in')).pressSequentially('op');
      await (await editorPage()).locator('.quick-input-list .focused', { hasText: 'as typed' }).waitFor();
      await pick('operators');
      await notification(/found no deployment or pod in operators$/);
    }),
  );

  it(
    "shows a login plugin's request while it waits, and its words when it fails",
    withKubectl(async () => {
      cluster.useLoginPlugin(`console.error('Enter the code QX7'); setInterval(() => {}, 1000)`);
      await chooseContext();
      await notification(/Enter the code QX7/);
      await (await editorPage()).locator('.notification-list-item').getByRole('button', { name: 'Cancel' }).click();
      cluster.useLoginPlugin(`console.error('Your session has expired'); process.exit(1)`);
      await chooseContext();
      await notification(/The login plugin failed: "Your session has expired"/);
    }),
  );

  it(
    'says that it saved the log, or in plain words why not',
    withKubectl(async () => {
      const { lines } = await followPod();
      const saveAs = async (path: string) => {
        void run('saveLog');
        const input = (await editorPage()).locator('.quick-input-widget:visible .quick-input-box input');
        await eventually(async () => (await input.inputValue()).endsWith('operator-0.log'));
        await input.fill(path);
        await input.press('Enter');
      };
      const path = join(workspaceFolder, 'kept.log');
      await saveAs(path);
      await notification(`Saved the log as ${path}.`);
      assert.equal(readFileSync(path, 'utf8'), lines.join(''));

      await saveAs(join(workspaceFolder, 'no-such-folder', 'kept.log'));
      await (
        await editorPage()
      )
        .locator('.quick-input-widget')
        .getByText(/Would you like to create/)
        .waitFor();
      await (await editorPage()).keyboard.press('Enter');
      await notification(/the log was not saved\. .*kept\.log: no such file or directory$/);
    }),
  );

  it('names the cause when there is no kubectl', () =>
    withSetting('loopfold.kubectlPath', 'no-such-kubectl', async () => {
      await run('openFromCluster');
      await notification(/kubectl was not found/);
    }));
});
