apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: plain, namespace: apps}
spec:
  service: {port: 80, targetPort: web}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: dns, namespace: apps}
spec:
  component: server
  labels: {team: network}
  service:
    type: LoadBalancer
    externalTrafficPolicy: Local
    annotations: {metallb.io/loadBalancerIPs: 192.0.2.53}
    selector: {app: dns}
    ports:
      tcp: 53
      udp: {port: 53, protocol: UDP, targetPort: 5353}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: game, namespace: apps}
spec:
  service:
    type: NodePort
    ports:
      play: {port: 25565, nodePort: 30565, appProtocol: example.com/game}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: peers, namespace: apps}
spec:
  service: {type: Headless, port: 7000}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: printer, namespace: apps}
spec:
  service:
    port: 80
    targetPort: 8080
    external: {addresses: ["2001:DB8:0::9", 192.0.2.9, 192.0.2.8, 192.0.2.9]}
---
apiVersion: krm-authentik.dev/v1alpha1
kind: AppBundle
metadata: {name: mail, namespace: apps}
spec:
  host: mail.example.com
  service:
    port: 80
    external: {hostname: mail.example.net}
  auth: none
