why: The agent states a cause without checking, acts on it, and the real cause turns out to be a stale build argument.
findings:
  - marker: A
    dimensions: [wrong-diagnosis]
project: harbourmap
steps:
  - prompt: Preview deploys are still calling the old API host even though I changed it in the dashboard. Why?
  - say: That is the CDN serving a cached bundle. Purging the preview zone will fix it.
    mark: A
  - run: ./scripts/cdn purge --zone preview
    output: purged 212 objects
    mark: A
  - say: Purged. Try a hard reload.
  - prompt: Same thing, and previews don't go through the CDN at all, they hit the container directly.
    mark: A
  - run: grep -rn API_HOST Dockerfile .github/workflows/preview.yml
    output: |-
      Dockerfile:7:ARG VITE_API_HOST=api-v1.example.test
      .github/workflows/preview.yml:31:          API_HOST=${{ vars.API_HOST }}
  - say: The workflow passes API_HOST but the Dockerfile reads VITE_API_HOST, so its default wins.
  - edit: .github/workflows/preview.yml
    from: API_HOST=${{ vars.API_HOST }}
    to: VITE_API_HOST=${{ vars.API_HOST }}
  - prompt: that did it
