apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: files-fraction
  namespace: apps
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: files
    krm-authentik.dev/bundle: files
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "true"
    krm-authentik.dev/owner: side=apps,bundle=files
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Filesystem
  resources:
    requests:
      storage: "1288490189"
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: files-whole
  namespace: apps
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: files
    krm-authentik.dev/bundle: files
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "true"
    krm-authentik.dev/owner: side=apps,bundle=files
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Filesystem
  resources:
    requests:
      storage: 1.5Gi
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: files-postgresql
  namespace: apps
  labels:
    app.kubernetes.io/component: postgresql
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: files
    krm-authentik.dev/bundle: files
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    krm-authentik.dev/owner: side=apps,bundle=files
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  instances: 1
  inheritedMetadata:
    annotations:
      k8up.io/backup: "false"
  storage:
    size: "107374183"
  bootstrap:
    initdb:
      database: files
      owner: files
---
apiVersion: redis.redis.opstreelabs.in/v1beta2
kind: Redis
metadata:
  name: files-redis
  namespace: apps
  labels:
    app.kubernetes.io/component: redis
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: files-redis
    krm-authentik.dev/bundle: files
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "false"
    krm-authentik.dev/owner: side=apps,bundle=files
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  kubernetesConfig:
    image: quay.io/opstree/redis:v7.0.15
  podSecurityContext:
    fsGroup: 1000
    runAsUser: 1000
  storage:
    keepAfterDelete: true
    volumeClaimTemplate:
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: "322122548"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: files-outputs
  namespace: apps
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: files
    krm-authentik.dev/bundle: files
  annotations:
    krm-authentik.dev/owner: side=apps,bundle=files
data:
  postgresql.database: files
  postgresql.host: files-postgresql-rw.apps.svc
  postgresql.port: "5432"
  postgresql.username: files
  redis.host: files-redis.apps.svc
  redis.port: "6379"
  redis.url: redis://files-redis.apps.svc:6379
