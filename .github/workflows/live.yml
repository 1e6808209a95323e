# The services change without notice, and every other test mocks them.
name: live
on:
  schedule:
    - cron: "23 5 * * 2"
  workflow_dispatch:
permissions:
  contents: read
concurrency: live # two runs at once would exceed the services' pace
jobs:
  test-live:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: make test-live
        env:
          GITHUB_TOKEN: ${{ github.token }}
          OPENALEX_API_KEY: ${{ secrets.OPENALEX_API_KEY }}
          SEMANTIC_SCHOLAR_API_KEY: ${{ secrets.SEMANTIC_SCHOLAR_API_KEY }}
