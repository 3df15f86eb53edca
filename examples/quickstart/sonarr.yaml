# An app with no login of its own. Its API keeps working, with its own keys.
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: sonarr
  namespace: media
spec:
  host: sonarr.example.com
  service: {port: 8989}
  volumes:
    config: {size: 5Gi}
  auth:
    allow: {groups: [media]}
    forwardAuth: {publicPaths: [/api]}
