apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: db, namespace: apps}
spec:
  volumes:
    raw: {volumeMode: Block, backup: false, mountPath: /dev/data}
    files: {mountPath: /files/}
    unmounted: {}
  postgresql: {}
  workload:
    kind: StatefulSet
    container: main
    env:
      DSN: {template: "postgres://%{postgresql.username}:%{postgresql.password}@%{postgresql.host}/$%{postgresql.password}"}
      PRICE: "$(5) and $$ and $x"
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: report, namespace: apps}
spec:
  postgresql: {}
  workload:
    kind: CronJob
    name: nightly
    env:
      URI: {from: postgresql.uri}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  namespace: apps
  annotations:
    secret.reloader.stakater.com/reload: mine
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
        - name: READER
          value: $(DSN)?sslmode=require
      - name: helper
        image: example/helper:1
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly, namespace: apps}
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
