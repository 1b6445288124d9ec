# Both hooks search folders, since a list of changed files would hold some that are no manifests.
- id: declarant-check
  name: declarant check
  description: Validate every manifest
  entry: declarant check --tracked
  language: python
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
- id: declarant-review
  name: declarant review
  description: Refuse a commit in which a manifest asks for more than the lock approves
  entry: declarant review --tracked
  language: python
  pass_filenames: false
  # A commit that only deletes a pinned file lists no file.
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
