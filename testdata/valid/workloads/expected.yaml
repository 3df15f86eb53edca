apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: apps
  annotations:
    secret.reloader.stakater.com/reload: mine,db-postgresql-app
    krm-authentik.dev/wired: '[{"owner":"side=apps,bundle=db","container":"main","env":["KRM_DB_POSTGRESQL_PASSWORD","DSN","PRICE"],"mounts":["/files"],"devices":["/dev/data"],"volumes":["db-files","db-raw"],"reload":["db-postgresql-app"]}]'
spec:
  selector: {matchLabels: &labels {app: db}}
  template:
    metadata: {labels: *labels}
    spec:
      containers:
      - name: main # the comment stays
        image: example/db:1
        env:
        - name: MINE
          value: kept
        - name: KRM_DB_POSTGRESQL_PASSWORD
          valueFrom:
            secretKeyRef:
              name: db-postgresql-app
              key: password
        - name: DSN
          value: postgres://db:$(KRM_DB_POSTGRESQL_PASSWORD)@db-postgresql-rw.apps.svc/$$$(KRM_DB_POSTGRESQL_PASSWORD)
        - name: PRICE
          value: $$(5) and $$$ and $x
        - name: READER
          value: $(DSN)?sslmode=require
        volumeMounts:
        - name: db-files
          mountPath: /files
        volumeDevices:
        - name: db-raw
          devicePath: /dev/data
      - name: helper
        image: example/helper:1
      volumes:
      - name: db-files
        persistentVolumeClaim:
          claimName: db-files
      - name: db-raw
        persistentVolumeClaim:
          claimName: db-raw
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly, namespace: apps, annotations: {krm-authentik.dev/wired: '[{"owner":"side=apps,bundle=report","container":"report","env":["URI"]}]'}}
spec:
  schedule: "0 1 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - name: report
            image: example/report:1
            env:
            - name: URI
              valueFrom:
                secretKeyRef:
                  name: report-postgresql-app
                  key: uri
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: db-files
  namespace: apps
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: db
    krm-authentik.dev/bundle: db
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "true"
    krm-authentik.dev/owner: side=apps,bundle=db
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Filesystem
  resources:
    requests:
      storage: 2Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: db-raw
  namespace: apps
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: db
    krm-authentik.dev/bundle: db
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "false"
    krm-authentik.dev/owner: side=apps,bundle=db
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Block
  resources:
    requests:
      storage: 2Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: db-unmounted
  namespace: apps
  labels:
    app.kubernetes.io/component: pvc
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: db
    krm-authentik.dev/bundle: db
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    k8up.io/backup: "true"
    krm-authentik.dev/owner: side=apps,bundle=db
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  accessModes:
  - ReadWriteOnce
  volumeMode: Filesystem
  resources:
    requests:
      storage: 2Gi
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: db-postgresql
  namespace: apps
  labels:
    app.kubernetes.io/component: postgresql
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: db
    krm-authentik.dev/bundle: db
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    krm-authentik.dev/owner: side=apps,bundle=db
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  instances: 1
  inheritedMetadata:
    annotations:
      k8up.io/backup: "false"
  storage:
    size: 8Gi
  bootstrap:
    initdb:
      database: db
      owner: db
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: db-outputs
  namespace: apps
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: db
    krm-authentik.dev/bundle: db
  annotations:
    krm-authentik.dev/owner: side=apps,bundle=db
data:
  postgresql.database: db
  postgresql.host: db-postgresql-rw.apps.svc
  postgresql.port: "5432"
  postgresql.username: db
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: report-postgresql
  namespace: apps
  labels:
    app.kubernetes.io/component: postgresql
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: report
    krm-authentik.dev/bundle: report
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    cli-utils.sigs.k8s.io/on-remove: keep
    krm-authentik.dev/owner: side=apps,bundle=report
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  instances: 1
  inheritedMetadata:
    annotations:
      k8up.io/backup: "false"
  storage:
    size: 8Gi
  bootstrap:
    initdb:
      database: report
      owner: report
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: report-outputs
  namespace: apps
  labels:
    app.kubernetes.io/managed-by: krm-authentik
    app.kubernetes.io/name: report
    krm-authentik.dev/bundle: report
  annotations:
    krm-authentik.dev/owner: side=apps,bundle=report
data:
  postgresql.database: report
  postgresql.host: report-postgresql-rw.apps.svc
  postgresql.port: "5432"
  postgresql.username: report
