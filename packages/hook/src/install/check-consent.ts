import type { Settings } from '@touchstone/config';
import { type Environment, InputError } from '@touchstone/host';
import { describeModel } from '@touchstone/models';
import { type Consent, hookedAgentOf } from './consent.js';
import { quote } from './hook-command.js';
import { HOOKED } from './hooked-agents.js';

/** The command that renews a consent as it stands, or withdraws it. */
export function commandFor(action: 'install' | 'uninstall', consent: Consent): string {
  const { hookedAgent, project, judgeConfigFile, pastSessions, otherAgents } = consent;
  const choices = [
    judgeConfigFile && `--judge-config ${quote(judgeConfigFile)}`,
    pastSessions && '--past-sessions',
    otherAgents && '--other-agents',
  ];
  const words = [
    `touchstone hook ${action}`,
    hookedAgent && `--agent ${hookedAgent}`,
    project && `--project ${quote(project)}`,
  ];
  return `\`${[...words, ...(action === 'install' ? choices : [])].filter(Boolean).join(' ')}\``;
}

/** Throws unless a background pass with these settings would keep to what was agreed. */
export function checkConsent(consent: Consent, { judge }: Settings, env: Environment): void {
  if (!HOOKED[hookedAgentOf(consent)].read(consent.settingsFile).hasHook) {
    throw new InputError(
      `The hook is no longer in ${consent.settingsFile}: run ${commandFor('install', consent)} to put it back, or ${commandFor('uninstall', consent)}.`,
    );
  }
  const { destination } = describeModel(judge, { env });
  if (destination === consent.destination) return;
  throw new InputError(
    `The destination has changed from ${consent.destination} to ${destination}, so nothing is sent: run ${commandFor('install', consent)} to consent to it.`,
  );
}
