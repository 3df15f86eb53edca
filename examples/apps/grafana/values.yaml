# Values for Grafana's Helm chart.
envFromSecret: grafana-oauth2
annotations:
  secret.reloader.stakater.com/reload: grafana-oauth2
grafana.ini:
  server:
    root_url: https://grafana.example.com
  auth.generic_oauth:
    enabled: true
    name: Authentik
    scopes: openid email profile grafana
    role_attribute_path: role
