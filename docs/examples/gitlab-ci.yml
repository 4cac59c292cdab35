routing:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: 0
  before_script:
    # Outside the project, so that no package.json or .npmrc of the merge request has a say.
    - git clone --depth 1 https://github.com/OWNER/routeshift.git /opt/routeshift
    - (cd /opt/routeshift && npm ci)
  script:
    - node /opt/routeshift/dist/cli.js diff apps --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --report routing.md
  artifacts:
    when: always
    expose_as: Routing review
    paths: [routing.md]
