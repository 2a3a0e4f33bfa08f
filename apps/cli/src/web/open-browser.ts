/** Asks for a URL to be opened. It neither waits nor fails. */
export function openBrowser(url: string, say: (text: string) => void): void {
  const failed = (): void => say('No browser could be opened: open the URL yourself.');
  import('open')
    .then(({ default: open }) => open(url))
    .then((opener) => {
      if (opener.exitCode) failed();
      opener.once('error', failed).once('exit', (code) => code && failed());
    })
    .catch(failed);
}
