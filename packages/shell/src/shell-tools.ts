export type Dialect = 'bash' | 'powershell';

const CODEX_TOOLS = ['shell', 'shell_command', 'exec_command', 'local_shell', 'container.exec'];

/** The tools that run their `command` in a shell, by the names that each agent gives its hooks. */
export const SHELL_TOOLS = { 'claude-code': ['Bash', 'PowerShell', 'Monitor'], codex: ['Bash'] } as const;

/**
 * The dialect in which a tool runs its command, or undefined for a tool that runs none. It takes the names in hooks
 * and in logs. On Windows, Codex runs PowerShell, though it tells its hooks `Bash`.
 */
export function shellOf(
  tool: string,
  on: { readonly agent?: string; readonly windows?: boolean } = {},
): Dialect | undefined {
  const isCodex = CODEX_TOOLS.includes(tool);
  if (!isCodex && !SHELL_TOOLS['claude-code'].some((one) => one === tool)) return undefined;
  return tool === 'PowerShell' || (on.windows && (isCodex || on.agent === 'codex')) ? 'powershell' : 'bash';
}
