- id: routeshift-diff
  name: routeshift diff
  description: Shows what a commit does to ingress traffic, and stops one that weakens a guard.
  language: script
  entry: action/pre-commit.sh
  pass_filenames: false
  # A commit that only deletes a policy matches no file.
  always_run: true
  verbose: true
