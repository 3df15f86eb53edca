apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: sonarr
  namespace: media
spec:
  host: sonarr.example.com
  service: {port: 8989}
  volumes:
    config: {size: 5Gi, mountPath: /config}
  auth:
    allow: {groups: [media]} # shared with Radarr and the rest
    display: {name: Sonarr, section: Media}
    forwardAuth:
      publicPaths: [/api] # /api and /api/v3/..., never /apix
      accessTokenValidity: 7d
      # Signs in to Sonarr's own basic login. Set both attributes on the group media.
      basicAuth: {userAttribute: sonarr_user, passwordAttribute: sonarr_password}
  workload:
    env:
      SONARR__AUTH__METHOD: Basic
