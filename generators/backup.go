package generators

import (
	"cmp"
	"slices"

	"krm-authentik.dev/krm-authentik/api/v1alpha1"
	"krm-authentik.dev/krm-authentik/internal/format"
	"krm-authentik.dev/krm-authentik/internal/names"
	"krm-authentik.dev/krm-authentik/internal/problem"
)

const (
	barmanPlugin = "barman-cloud.cloudnative-pg.io"
	// defaultDumpImage is CloudNativePG 1.30's default. pg_dump must be no older than the server.
	defaultDumpImage = "ghcr.io/cloudnative-pg/postgresql:18.4-system-trixie"
	postgresUser     = 26
	// maxScheduleName keeps K8up's Job, backup-<schedule>-backup-xxxxx-prebackup, within 63 characters.
	maxScheduleName = 33
)

func (a *app) databaseBackup() {
	backup, source := a.spec.PostgreSQL.Backup, a.at.At("postgresql.backup")
	if backup == nil {
		return
	}
	if backup.Method == "barman" {
		a.objectStore(backup, source)
		a.scheduledBackup(backup, source)
	} else {
		a.dumpPod(source)
		a.k8upSchedule(backup, source)
	}
}

// withArchiver adds the Barman plugin to the user's plugins, which would otherwise replace it.
func (a *app) withArchiver(given any) []any {
	type plugin struct {
		Name          string            `yaml:"name"`
		IsWALArchiver bool              `yaml:"isWALArchiver"`
		Parameters    map[string]string `yaml:"parameters"`
	}
	archiver := plugin{barmanPlugin, true, map[string]string{"barmanObjectName": a.clusterName()}}
	plugins, _ := given.([]any)
	plugins = slices.Clone(plugins)
	for i, p := range plugins {
		if fields, _ := p.(map[string]any); fields["name"] == barmanPlugin {
			plugins[i] = overlay{archiver, fields}
			return plugins
		}
	}
	return append(plugins, archiver)
}

func (a *app) objectStore(backup *v1alpha1.DatabaseBackup, source problem.Reporter) {
	type credentials struct {
		AccessKeyID     secretKey `yaml:"accessKeyId"`
		SecretAccessKey secretKey `yaml:"secretAccessKey"`
	}
	type compression struct {
		Compression string `yaml:"compression"`
	}
	type configuration struct {
		DestinationPath string      `yaml:"destinationPath"`
		EndpointURL     string      `yaml:"endpointURL"`
		S3Credentials   credentials `yaml:"s3Credentials"`
		Data            compression `yaml:"data"`
		WAL             compression `yaml:"wal"`
	}
	type spec struct {
		RetentionPolicy string        `yaml:"retentionPolicy"`
		Configuration   configuration `yaml:"configuration"`
	}
	a.inApp(kind{"barmancloud.cnpg.io/v1", "ObjectStore"}, a.clusterName(), manifest{
		// A retained Cluster that lost its store could not archive, and would fill its disk with WAL.
		annotations: keepOnPrune(*a.spec.PostgreSQL.Retain),
		body: withSpec{spec{backup.Retention, configuration{
			DestinationPath: "s3://" + backup.Bucket + "/" + a.namespace + "/", EndpointURL: backup.Endpoint,
			S3Credentials: credentials{secretKey{backup.SecretName, backup.Keys.AccessKeyID}, secretKey{backup.SecretName, backup.Keys.SecretAccessKey}},
			Data:          compression{"gzip"}, WAL: compression{"gzip"},
		}}},
	}, source)
}

func (a *app) scheduledBackup(backup *v1alpha1.DatabaseBackup, source problem.Reporter) {
	type spec struct {
		Schedule             string  `yaml:"schedule"`
		Immediate            bool    `yaml:"immediate"`
		Cluster              nameRef `yaml:"cluster"`
		Method               string  `yaml:"method"`
		PluginConfiguration  nameRef `yaml:"pluginConfiguration"`
		BackupOwnerReference string  `yaml:"backupOwnerReference"`
	}
	// CloudNativePG reads seconds first, and would take five fields for a far busier schedule.
	a.inApp(kind{cnpgVersion, "ScheduledBackup"}, a.clusterName(), manifest{
		body: withSpec{spec{"0 " + backup.Schedule, true, nameRef{a.clusterName()}, "plugin", nameRef{barmanPlugin}, "cluster"}},
	}, source)
}

func (a *app) dumpPod(source problem.Reporter) {
	type podSpec struct {
		AutomountServiceAccountToken bool        `yaml:"automountServiceAccountToken"`
		Containers                   []container `yaml:"containers"`
	}
	type spec struct {
		BackupCommand string   `yaml:"backupCommand"`
		FileExtension string   `yaml:"fileExtension"`
		Pod           withSpec `yaml:"pod"`
	}
	pg := a.spec.PostgreSQL
	override, _ := pg.Spec["imageName"].(string)
	dump := container{
		// The snapshot's file is named after the container.
		Name: a.clusterName(), Image: cmp.Or(pg.Backup.Image, pg.Image, override, defaultDumpImage), Command: []string{"sleep", "infinity"},
		Env: []envVar{
			plainEnv("PGHOST", a.outputs["postgresql.host"]), plainEnv("PGDATABASE", pg.Database),
			plainEnv("PGUSER", pg.Owner), secretEnv("PGPASSWORD", a.postgresKey("password")),
		},
		SecurityContext: restricted(postgresUser),
	}
	// Uncompressed, so that restic can share what has not changed between dumps.
	a.inApp(kind{"k8up.io/v1", "PreBackupPod"}, a.named("-pgdump", names.MaxLabel), manifest{
		body: withSpec{spec{"pg_dump --format=custom --compress=0", ".dump", withSpec{podSpec{Containers: []container{dump}}}}},
	}, source)
}

func (a *app) k8upSchedule(backup *v1alpha1.DatabaseBackup, source problem.Reporter) {
	type s3 struct {
		Endpoint        string    `yaml:"endpoint"`
		Bucket          string    `yaml:"bucket"`
		AccessKeyID     secretKey `yaml:"accessKeyIDSecretRef"`
		SecretAccessKey secretKey `yaml:"secretAccessKeySecretRef"`
	}
	type backend struct {
		RepoPassword secretKey `yaml:"repoPasswordSecretRef"`
		S3           s3        `yaml:"s3"`
	}
	type retention struct {
		KeepDaily int      `yaml:"keepDaily"`
		Tags      []string `yaml:"tags"`
	}
	type job struct {
		Schedule       string          `yaml:"schedule"`
		Tags           []string        `yaml:"tags,omitempty"`
		LabelSelectors []labelSelector `yaml:"labelSelectors,omitempty"`
		Retention      *retention      `yaml:"retention,omitempty"`
	}
	type spec struct {
		Backend backend `yaml:"backend"`
		Backup  job     `yaml:"backup"`
		Prune   job     `yaml:"prune"`
		Check   job     `yaml:"check"`
	}
	key := func(name string) secretKey { return secretKey{backup.SecretName, name} }
	// Without the selector a Schedule backs up its whole namespace, and without the tag it prunes it.
	tags, own := []string{a.slug}, labelSelector{map[string]string{names.BundleLabel: a.labels[names.BundleLabel]}}
	a.inApp(kind{"k8up.io/v1", "Schedule"}, a.named("-postgresql", maxScheduleName), manifest{body: withSpec{spec{
		Backend: backend{key(backup.Keys.ResticPassword), s3{backup.Endpoint, backup.Bucket, key(backup.Keys.AccessKeyID), key(backup.Keys.SecretAccessKey)}},
		Backup:  job{Schedule: backup.Schedule, Tags: tags, LabelSelectors: []labelSelector{own}},
		Prune:   job{Schedule: "@weekly-random", Retention: &retention{format.RetentionDays(backup.Retention), tags}},
		Check:   job{Schedule: "@weekly-random"},
	}}}, source)
}
