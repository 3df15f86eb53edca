package generators

import (
	"maps"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
	"krm-authentik.dev/krm-authentik/internal/wiring"
)

const (
	// maxRedisName leaves room for the operator's Service, <name>-additional.
	maxRedisName = 52
	redisUser    = 1000
)

type (
	redisSpec struct {
		KubernetesConfig   redisConfig    `yaml:"kubernetesConfig"`
		PodSecurityContext map[string]int `yaml:"podSecurityContext"`
		Exporter           *redisExporter `yaml:"redisExporter,omitempty"`
		Storage            *redisStorage  `yaml:"storage,omitempty"`
	}
	redisConfig struct {
		Image     string             `yaml:"image"`
		Secret    *secretKey         `yaml:"redisSecret,omitempty"`
		Resources v1alpha1.Resources `yaml:"resources,omitempty"`
	}
	redisExporter struct {
		Enabled bool   `yaml:"enabled"`
		Image   string `yaml:"image"`
	}
	redisStorage struct {
		KeepAfterDelete     bool     `yaml:"keepAfterDelete"`
		VolumeClaimTemplate withSpec `yaml:"volumeClaimTemplate"`
	}
)

func (a *app) redis() {
	redis, source := a.spec.Redis, a.at.At("redis")
	if redis == nil {
		return
	}
	name := a.named("-redis", maxRedisName)
	spec := redisSpec{
		KubernetesConfig:   redisConfig{Image: redis.Image, Resources: redis.Resources},
		PodSecurityContext: map[string]int{"runAsUser": redisUser, "fsGroup": redisUser},
	}
	// The operator copies the object's annotations to its StatefulSet and claim.
	annotations := keepOnPrune(*redis.Retain)
	annotations[names.BackupAnnotation] = "false"
	if redis.Exporter {
		spec.Exporter = &redisExporter{true, redis.ExporterImage}
	}
	if redis.Size != v1alpha1.None {
		claim := claimSpec{AccessModes: []string{"ReadWriteOnce"}, StorageClassName: redis.Class, Resources: storageRequest(redis.Size)}
		spec.Storage = &redisStorage{*redis.Retain, withSpec{claim}}
	}
	if redis.Password {
		password := secretKey{name, "password"}
		spec.KubernetesConfig.Secret, a.secrets[output.RedisPassword] = &password, password
		annotations[wiring.ReloadAnnotation] = name
		a.localSecret(password, redis.RemoteKey, keepOnPrune(*redis.Retain), source.At("password"))
	}
	a.inApp(kind{"redis.redis.opstreelabs.in/v1beta2", "Redis"}, name, manifest{labels: a.redisLabels(), annotations: annotations, body: withSpec{spec}}, source)
	for _, suffix := range []string{"", "-headless", "-additional"} {
		a.reserveService(name+suffix, source)
	}
	host := serviceHost(name, a.namespace)
	a.outputs["redis.host"], a.outputs["redis.port"], a.outputs["redis.url"] = host, "6379", "redis://"+host+":6379"
}

// redisLabels reach the Redis pod, so they must not be ones that the app's Service selects.
func (a *app) redisLabels() map[string]string {
	labels := a.labelsOf("redis")
	labels[nameLabel] = a.named("-redis", maxRedisName)
	if s := a.spec.Service; s != nil && selects(s.Selector, labels) {
		maps.DeleteFunc(labels, func(key, _ string) bool { _, selected := s.Selector[key]; return selected })
	}
	return labels
}
