apiVersion: krm-authentik.dev/v1alpha1
kind: Platform
metadata: {name: home}
spec:
  authentik: {url: https://auth.example.com, version: "2024.10", delivery: sidecar}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: wiki, namespace: apps}
spec:
  host: wiki.example.com
  auth:
    oauth2:
      clientType: public
      applicationSlug: a-slug-of-more-than-fifty-characters-which-is-too-long
      scopes: [openid, entitlements]
      logoutURI: /logout
      postLogoutRedirectURIs: [/]
      grantTypes: ["urn:ietf:params:oauth:grant-type:token-exchange"]
