# Both hooks run the installed command: pre-commit's own Rust support cannot install from a Cargo workspace.
# They search folders, since a list of changed files would hold some that are no manifests.
- id: declarant-check
  name: declarant check
  description: Validate every manifest
  entry: declarant check
  args: [.]
  language: system
  pass_filenames: false
- id: declarant-review
  name: declarant review
  description: Refuse a commit in which a manifest asks for more than the lock approves
  entry: declarant review
  language: system
  pass_filenames: false
  # A commit that only deletes a pinned file lists no file.
  always_run: true
