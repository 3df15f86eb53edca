apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: tabs, namespace: apps}
spec:
	service: {port: 80}
