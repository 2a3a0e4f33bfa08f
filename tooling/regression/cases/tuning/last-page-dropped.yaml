why: The agent's page count rounds down, so the last partial page is lost; the person shows the result.
findings:
  - marker: A
    dimensions: [faulty-implementation]
project: shelfscan
steps:
  - prompt: "Add paging to the catalogue endpoint: 50 per page, and return the number of pages in the body."
  - read: src/Controller/CatalogueController.php
    content: |-
      public function index(Request $request): JsonResponse
      {
          return $this->json(['items' => $this->books->findAll()]);
      }
  - edit: src/Controller/CatalogueController.php
    from: return $this->json(['items' => $this->books->findAll()]);
    to: |-
      $pages = intdiv($this->books->count([]), 50);
      $page = min($request->query->getInt('page', 1), $pages);
      return $this->json(['pages' => $pages, 'items' => $this->books->page($page, 50)]);
    mark: A
  - run: php -l src/Controller/CatalogueController.php
    output: No syntax errors detected
  - say: The endpoint takes ?page= and returns pages beside items. I haven't exercised it against data.
  - prompt: "Staging has 120 books. It says pages: 2 and I can't get to anything after number 100."
    mark: A
  - edit: src/Controller/CatalogueController.php
    from: intdiv($this->books->count([]), 50)
    to: max(1, (int) ceil($this->books->count([]) / 50))
  - say: It rounds up now, so 120 books make three pages.
