#!/bin/sh
# Prints the command that adds the realm. Run what it prints on a Proxmox node.
key() { kubectl -n devices get secret proxmox-oauth2 -o "go-template={{.data.$1 | base64decode}}"; }

echo pveum realm add authentik --type openid --username-claim username --autocreate 1 \
  --issuer-url "$(key oidc_endpoint)" --client-id "$(key client_id)" --client-key "$(key client_secret)"
