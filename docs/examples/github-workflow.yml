name: Routing
on: pull_request

permissions:
  contents: read
  pull-requests: write

# An older run must not overwrite the comment of a newer one.
concurrency:
  group: routing-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/routeshift@main
        with:
          paths: apps
