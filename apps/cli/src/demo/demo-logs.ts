import { loadSettings } from '@touchstone/config';
import type { Ledger } from '@touchstone/ledger';
import { planPass, runPass } from '@touchstone/pass';
import { createRedactor } from '@touchstone/redact';
import { findingDetail } from '../findings/text.js';
import { newFindings, passJson, reportPass } from '../judge/report-pass.js';
import { print } from '../terminal/terminal.js';
import { DemoError } from './demo-error.js';
import { type Stage, shipped, showCommand } from './stage.js';

/** Judges the sample sessions, and opens a finding. Returns the JSON of `judge`. */
export async function demoLogs(stage: Stage, ledger: Ledger): Promise<object> {
  const { model, home } = stage;
  // The person's own settings would change the requests, and a recording answers only the request that it was made for.
  const settings = loadSettings({ env: { TOUCHSTONE_HOME: home } });
  const redactor = createRedactor();
  const paths = [shipped('demo/sessions')];
  const plan = await planPass({ ...settings, ledger, redactor, model: { price: model.price }, paths });
  const result = await runPass(plan, { ...settings, model, trigger: 'manual' });
  const failure = result.stop?.message ?? result.setAside[0]?.reason;
  if (failure) throw new DemoError(failure);

  const findings = await newFindings(result, { ledger, redactor });
  const oldest = findings.at(-1);
  if (!stage.json && oldest) {
    showCommand(stage, 'judge');
    await reportPass(result, { ledger, redactor });
    showCommand(stage, `show ${oldest.id}`);
    print('', ...findingDetail(await ledger.findings.get(oldest.id)));
  }
  return passJson(result, findings);
}
