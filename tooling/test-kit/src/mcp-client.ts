import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

export interface McpClient {
  readonly client: Client;
  /** What the client could not take for the protocol. */
  readonly errors: readonly Error[];
  /** Gives a tool's reply as text, which starts with `ERROR ` if the call failed. */
  call(name: string, input?: Record<string, unknown>): Promise<string>;
}

/** Starts a server as an agent would, and connects the SDK's own client to it. */
export async function connectMcp(
  [command = '', ...args]: readonly string[],
  where: { readonly cwd: string; readonly env: Record<string, string> },
): Promise<McpClient> {
  const client = new Client({ name: 'test', version: '1' });
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(new StdioClientTransport({ command, args, ...where }));
  return {
    client,
    errors,
    async call(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      return (isError ? 'ERROR ' : '') + content.map((part) => (part.type === 'text' ? part.text : '')).join('\n');
    },
  };
}
