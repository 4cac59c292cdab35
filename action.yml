name: routeshift diff
description: Says what a pull request does to ingress traffic, and fails if it weakens a guard.
branding:
  icon: git-pull-request
  color: blue

inputs:
  paths:
    description: Files and folders to compare, one a line.
    default: .
  base:
    description: The earlier ref. By default, the pull request's base branch.
    default: ""
  head:
    description: The later ref. By default, the pull request's last commit.
    default: ""
  to:
    description: Also show how the change alters the output for this dialect.
    default: ""
  fail-on:
    description: Fail on a new finding this grave (blocker, action, warning or info).
    default: blocker
  arguments:
    description: More options for routeshift diff, one a line, such as --from=ncp.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request (true or false).
    default: "true"
  comment-key:
    description: Tells apart the comments of several runs on one pull request.
    default: diff
  comment-author:
    description: The login that an app's token comments as. A personal token needs none.
    default: github-actions[bot]
  token:
    description: Needs pull-requests write access to comment.
    default: ${{ github.token }}

outputs:
  sarif:
    description: The path of the review as SARIF.
    value: ${{ steps.review.outputs.sarif }}
  json:
    description: The path of the review as JSON.
    value: ${{ steps.review.outputs.json }}

runs:
  using: composite
  steps:
    # In the action's own folder, so that no package.json or .npmrc of the pull request has a say.
    - name: Build routeshift
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --ignore-scripts --include=dev --no-audit --no-fund
        node scripts/build.js --no-types
    - name: Review the change
      id: review
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_HEAD: ${{ inputs.head }}
        INPUT_TO: ${{ inputs.to }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_COMMENT_AUTHOR: ${{ inputs.comment-author }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: node "$GITHUB_ACTION_PATH/action/main.js"
