# Values for Gitea's Helm chart.
persistence:
  create: false
  claimName: gitea-data
gitea:
  config:
    server:
      ROOT_URL: https://git.example.com
  oauth:
  - name: authentik
    provider: openidConnect
    existingSecret: gitea-oauth2
    autoDiscoverUrl: https://auth.example.com/application/o/gitea/.well-known/openid-configuration
    scopes: email profile gitea
    requiredClaimName: gitea
    groupClaimName: gitea
    adminGroup: admin
    restrictedGroup: restricted
