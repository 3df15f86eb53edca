# yaml-language-server: $schema=./.krm-authentik.schema.json
apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata:
  name: home
  annotations:
    # kustomize runs this program, which it finds on PATH.
    config.kubernetes.io/function: |
      exec:
        path: krm-authentik
spec:
  authentik:
    url: https://auth.example.com # the address that browsers see
    namespace: authentik
    version: "NEWEST_RELEASE" # the release that you run, in quotes
    adminGroups: [authentik Admins] # may enter every app
  # For a certificate per host, from cert-manager:
  # route: {clusterIssuer: letsencrypt}
  # OAuth2 and LDAP need a source of secrets: generated, externalSecrets or existing.
  # secrets: {backend: generated}
