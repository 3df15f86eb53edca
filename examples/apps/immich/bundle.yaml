apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata:
  name: immich
  namespace: photos
spec:
  host: photos.example.com
  service: {port: 2283}
  volumes:
    library: {size: 500Gi, class: bulk, mountPath: /data}
  auth:
    allow: {groups: [family]}
    roles: {admin: admin}
    display: {name: Immich}
    oauth2:
      redirectURIs: [/auth/login, /user-settings, "app.immich:///oauth-callback"]
      scopes: [openid, email, profile, offline_access]
      scopeMappings:
        immich_role:
          claims:
            immich_role:
              firstOf: [{role: admin, value: admin}]
              default: user
  postgresql:
    size: 20Gi
    image: ghcr.io/tensorchord/cloudnative-vectorchord:17.5-0.4.3
    backup: {method: barman}
    spec:
      postgresql:
        shared_preload_libraries: [vchord.so]
      bootstrap:
        initdb:
          postInitApplicationSQL:
          - CREATE EXTENSION IF NOT EXISTS vchord CASCADE
          - CREATE EXTENSION IF NOT EXISTS earthdistance CASCADE
  redis: {}
  workload:
    env:
      DB_URL: {from: postgresql.uri}
      REDIS_HOSTNAME: {from: redis.host}
