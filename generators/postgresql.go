package generators

import (
	"maps"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/output"
	"krm-authentik.dev/krm-authentik/internal/yamlnode"
)

const (
	maxClusterName = 50
	cnpgVersion    = "postgresql.cnpg.io/v1"
)

type (
	clusterSpec struct {
		Instances         int                          `yaml:"instances"`
		ImageName         string                       `yaml:"imageName,omitempty"`
		InheritedMetadata map[string]map[string]string `yaml:"inheritedMetadata"`
		Storage           clusterStorage               `yaml:"storage"`
		Bootstrap         map[string]applicationDB     `yaml:"bootstrap"`
		PostgreSQL        *postgresSettings            `yaml:"postgresql,omitempty"`
		Resources         v1alpha1.Resources           `yaml:"resources,omitempty"`
	}
	clusterStorage struct {
		Size         string `yaml:"size"`
		StorageClass string `yaml:"storageClass,omitempty"`
	}
	applicationDB struct {
		Database string `yaml:"database"`
		Owner    string `yaml:"owner"`
	}
	postgresSettings struct {
		Parameters map[string]string `yaml:"parameters"`
	}
)

func (a *app) clusterName() string { return a.named("-postgresql", maxClusterName) }

// postgresKey is a key of the Secret that the operator makes for the database's owner.
func (a *app) postgresKey(key string) secretKey { return secretKey{a.clusterName() + "-app", key} }

func (a *app) postgreSQL() {
	pg, source := a.spec.PostgreSQL, a.at.At("postgresql")
	if pg == nil {
		return
	}
	name := a.clusterName()
	spec := clusterSpec{
		Instances: pg.Instances, ImageName: pg.Image, Storage: clusterStorage{wholeBytes(pg.Size), pg.Class}, Resources: pg.Resources,
		// A copy of a running server's files is no backup, and K8up takes every claim that does not decline.
		InheritedMetadata: map[string]map[string]string{"annotations": {names.BackupAnnotation: "false"}},
		Bootstrap:         map[string]applicationDB{bootstrapMethod(pg.Spec): {pg.Database, pg.Owner}},
	}
	if len(pg.Parameters) > 0 {
		spec.PostgreSQL = &postgresSettings{pg.Parameters}
	}
	override := map[string]any{}
	maps.Copy(override, pg.Spec)
	if pg.Backup != nil && pg.Backup.Method == "barman" {
		override["plugins"] = a.withArchiver(override["plugins"])
	}
	a.inApp(kind{cnpgVersion, "Cluster"}, name, manifest{
		labels: a.labelsOf("postgresql"), annotations: keepOnPrune(*pg.Retain), body: withSpec{overlay{spec, override}},
	}, source)
	for _, suffix := range []string{"-rw", "-ro", "-r"} {
		a.reserveService(name+suffix, source)
	}
	a.claim(secretKind.kind, a.namespace+"/"+a.postgresKey("").Name, source)

	a.outputs["postgresql.host"] = serviceHost(name+"-rw", a.namespace)
	a.outputs["postgresql.port"] = "5432"
	a.outputs["postgresql.database"] = pg.Database
	a.outputs["postgresql.username"] = pg.Owner
	a.secrets[output.PostgresPassword] = a.postgresKey("password")
	a.secrets[output.PostgresURI] = a.postgresKey("uri")
	a.databaseBackup()
}

// bootstrapMethod follows the user's spec, since a Cluster may have only one.
func bootstrapMethod(override map[string]any) string {
	bootstrap, _ := override["bootstrap"].(map[string]any)
	for _, method := range []string{"recovery", "pg_basebackup"} {
		if _, chosen := bootstrap[method]; chosen {
			return method
		}
	}
	return "initdb"
}

// overlay is base with over merged into it: maps key by key, anything else whole.
type overlay struct {
	base, over any
}

// YAMLNode implements yamlnode.Builder.
func (o overlay) YAMLNode() *yaml.Node {
	return mergeNodes(yamlnode.Of(o.base), yamlnode.Of(o.over))
}

func mergeNodes(base, over *yaml.Node) *yaml.Node {
	if base == nil || base.Kind != yaml.MappingNode || over.Kind != yaml.MappingNode {
		return over
	}
	for _, p := range yamlnode.Pairs(over) {
		yamlnode.Set(base, p.Key.Value, mergeNodes(yamlnode.Get(base, p.Key.Value), p.Value))
	}
	return base
}
