apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: sonarr
  namespace: media
spec:
  host: sonarr.test.example.com
  service: {port: 8989}
  volumes:
    config: {size: 1Gi, mountPath: /config}
  auth:
    allow: {groups: [media]}
    forwardAuth: {publicPaths: [/api]}
  workload: {}
