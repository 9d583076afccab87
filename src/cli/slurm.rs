use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::options::DatasetFlags;
use super::output::Stdout;
use crate::progress::note;
use crate::project::{Project, shell_words, study};
use crate::query::SqlEngine;

/// The CPUs of a task, as its script finds them.
const CPUS: &str = "\"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\"";

/// Submit a pipeline to Slurm: an array of shards, then a job that finishes and verifies the
/// dataset
#[derive(Args)]
#[command(after_help = "\
Example:
  cgt-census slurm atlas --shards 32 --print -- --partition=short --cpus-per-task=8 --mem=8G")]
pub struct SlurmCommand {
    /// A built-in name, or a path to a TOML file that every node can read
    pipeline: String,
    /// The number of tasks in the array
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    shards: u32,
    /// The most tasks of the array that may run at the same time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    at_once: Option<u32>,
    /// Take over a dataset that another pipeline of the same name wrote
    #[arg(long)]
    replace: bool,
    /// Print the script that would submit the jobs, and submit nothing
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    /// Options for sbatch, given to both jobs
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

impl SlurmCommand {
    pub fn execute(self, program: Option<&[String]>, out: &mut Stdout) -> Result<()> {
        let project = Project::of(self.dataset_flags.target(&self.pipeline)?)?;
        study(&project.target, &project.plan, SqlEngine::Auto)?;
        project.owner(self.replace)?;
        let sets_array =
            |option: &String| option.starts_with("--array") || option.starts_with("-a");
        ensure!(
            !self.options.iter().any(sets_array),
            "the array is set by --shards and --at-once; leave --array out"
        );
        let parts = project.plan.parts(&[])?.len();
        if self.shards as usize > parts {
            note(format!(
                "{} has only {parts} parts, so some of the {} shards will have nothing to do",
                project.plan.name, self.shards
            ));
        }
        let script = self.script(program, &project)?;
        if self.print {
            return Ok(out.write_all(script.as_bytes())?);
        }
        if !self.is_trial() {
            project.plan.prepare(&project.target.dataset)?;
        }
        let submitted = Command::new("sh")
            .arg("-c")
            .arg(&script)
            .stdin(Stdio::null())
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start sh")?;
        out.write_all(&submitted.stdout)?;
        ensure!(
            submitted.status.code() != Some(127),
            "sbatch is not on the PATH; submit from a login node, or use --print"
        );
        ensure!(
            submitted.status.success(),
            "the submission failed, for the reason above"
        );
        Ok(())
    }

    /// Whether sbatch is only to check the jobs. It then gives them no ids.
    fn is_trial(&self) -> bool {
        self.options.iter().any(|option| option == "--test-only")
    }

    fn script(&self, program: Option<&[String]>, project: &Project) -> Result<String> {
        let program = match program {
            Some(words) => shell_words(words),
            None => shell_words([std::env::current_exe()?.display()]),
        };
        let folder = shell_words([std::env::current_dir()?.display()]);
        let arguments = shell_words(&project.target.arguments);
        let name = &project.plan.name;
        let count = self.shards;
        let replace = if self.replace { " --replace" } else { "" };
        let start = format!("#!/bin/sh\nset -eu\ncd {folder}\n");
        let shard = format!(
            "{start}exec {program} run {arguments}{replace} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --threads {CPUS}\n"
        );
        let finish = format!(
            "{start}export POLARS_MAX_THREADS={CPUS}\n\
             {program} run {arguments} --threads \"$POLARS_MAX_THREADS\"\n\
             {program} verify {arguments} --threads \"$POLARS_MAX_THREADS\"\n"
        );
        let throttle = self.at_once.map_or(String::new(), |it| format!("%{it}"));
        let array = self.sbatch(name, &format!("--array=0-{}{throttle}", count - 1), &shard);
        let final_job = |options: &str| self.sbatch(&format!("{name}-final"), options, &finish);
        if self.is_trial() {
            return Ok(format!(
                "#!/bin/sh\n# Has sbatch check both jobs, and submits nothing.\nset -eu\n\n{array}\n{}",
                final_job("")
            ));
        }
        let final_job =
            final_job("--dependency=\"afterok:$array\" --kill-on-invalid-dep=yes $cluster");
        let run = project.target.command("run");
        let by_hand = shell_words([format!("When its tasks have ended, finish with: {run}")]);
        Ok(format!(
            r#"#!/bin/sh
# Submits the shards, and a final job that runs if they all succeed. It is safe to submit again.
set -eu

array=$({array})
# With several clusters, sbatch names the one that it chose after the id.
cluster=
case $array in *\;*) cluster="--clusters=${{array#*;}}";; esac
array=${{array%%;*}}
case $array in
    '' | *[!0-9]*)
        echo "sbatch gave no job id, so no final job can wait for the array. The array may be queued: see squeue." >&2
        printf '%s\n' {by_hand} >&2
        exit 1;;
esac
echo "array job $array"

final=$({final_job}) || {{
    echo "The final job was not submitted, but array job $array is still queued. To cancel it: scancel ${{cluster:+$cluster }}$array" >&2
    printf '%s\n' {by_hand} >&2
    exit 1
}}
echo "final job ${{final%%;*}}"
"#
        ))
    }

    /// Our defaults come before the user's options, which override them. `last_options` come after.
    fn sbatch(&self, name: &str, last_options: &str, job: &str) -> String {
        // With --quiet, sbatch would not print the job's id.
        let is_kept = |option: &&String| !matches!(option.as_str(), "--quiet" | "-Q");
        let options = shell_words(self.options.iter().filter(is_kept));
        let mut end = "END_OF_JOB".to_owned();
        while job.contains(&end) {
            end.push('_');
        }
        let name = shell_words([format!("--job-name={name}")]);
        format!(
            "sbatch --parsable --requeue {name} {options} {last_options} <<'{end}'\n{job}{end}\n"
        )
    }
}
