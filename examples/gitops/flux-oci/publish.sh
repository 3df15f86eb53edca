#!/bin/sh
# Renders the bundles over the last artifact, and pushes the result. Run it from CI, in this folder.
# The first time there is nothing to pull: run it as FIRST=yes ./publish.sh
set -eu
artifact=oci://registry.example.com/you/apps:main
rendered=$(mktemp -d)

# With the last folder in place, render refuses empty input and warns of a vanished app.
[ "${FIRST:-}" = yes ] || flux pull artifact "$artifact" --output "$rendered"
krm-authentik plan bundles --against "$rendered"
krm-authentik render bundles -o "$rendered"
flux push artifact "$artifact" --path "$rendered" \
  --source "$(git config --get remote.origin.url)" --revision "main@sha1:$(git rev-parse HEAD)"
