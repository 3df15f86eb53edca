apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: db, namespace: apps}
spec:
  postgresql:
    size: 8
    owner: postgres
    image: example/postgres:latest
    parameters: {port: 5433}
    resources: {requests: {memory: 2Gi, ram: 1Gi}, limits: {memory: 1Gi}}
    spec: {bootstrap: {initdb: {database: other}}}
    backup: {schedule: "0 30 3 * * *", retention: 30}
  redis: {class: fast}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: never, namespace: apps}
spec:
  postgresql:
    backup: {schedule: "0 0 30 2 *", endpoint: https://s3.example.com, bucket: "s3://backups"}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: sunday, namespace: apps}
spec:
  postgresql:
    backup: {schedule: "0 0 * * 7", endpoint: https://s3.example.com, bucket: backups}
