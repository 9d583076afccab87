use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::options::Place;
use super::output::{Stdout, note};
use super::project::{Project, shell_words};
use crate::query::SqlEngine;

/// Submit a pipeline to Slurm: an array of shards, then a job that finishes and verifies the dataset
#[derive(Args)]
#[command(after_help = "\
Example:
  cgt-census slurm atlas --shards 32 --print -- --partition=short --cpus-per-task=8 --mem=8G")]
pub struct Slurm {
    /// A built-in name, or a path to a TOML file that every node can read
    pipeline: String,
    /// The number of tasks in the array
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    shards: u32,
    /// Print the script that would submit the jobs, and submit nothing
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    place: Place,
    /// Options for sbatch, given to both jobs
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    options: Vec<String>,
}

impl Slurm {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let project = Project::load(&self.pipeline, &self.place)?;
        project.study(SqlEngine::Auto)?;
        project.plan.needs()?;
        let sets_array = |option: &&String| option.starts_with("--array") || option.starts_with("-a");
        ensure!(
            !self.options.iter().any(|option| sets_array(&option)),
            "the array is set by --shards; leave --array out"
        );
        let parts = project.plan.parts()?.len();
        if self.shards as usize > parts {
            note(format!(
                "{} has only {parts} parts, so some of the {} shards will have nothing to do",
                project.plan.name, self.shards
            ));
        }
        let script = self.script(&project)?;
        if self.print {
            return Ok(out.write_all(script.as_bytes())?);
        }
        project.plan.prepare(&project.dataset)?;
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
        ensure!(submitted.status.success(), "sbatch refused the job, for the reason above");
        Ok(())
    }

    fn script(&self, project: &Project) -> Result<String> {
        let word = |text: String| shell_words(&[text]);
        let (program, folder) = (
            word(std::env::current_exe()?.display().to_string()),
            word(std::env::current_dir()?.display().to_string()),
        );
        let (arguments, options, name) =
            (shell_words(&project.arguments), shell_words(&self.options), &project.plan.name);
        let (array_name, final_name) = (word(format!("--job-name={name}")), word(format!("--job-name={name}-final")));
        let (count, last) = (self.shards, self.shards - 1);
        // Our defaults come before the user's options, which override them; what the jobs depend on comes after.
        Ok(format!(
            r#"#!/bin/sh
# Submits the shards, and a final job that runs if they all succeed. It is safe to submit again.
set -eu

array=$(sbatch --parsable --requeue {array_name} {options} --array=0-{last} <<'END_OF_JOB'
#!/bin/sh
set -eu
cd {folder}
exec {program} run {arguments} --shard "$SLURM_ARRAY_TASK_ID/{count}" --threads "${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}"
END_OF_JOB
)
array=${{array%%;*}}
echo "array job $array"

final=$(sbatch --parsable --requeue {final_name} {options} --dependency="afterok:$array" --kill-on-invalid-dep=yes <<'END_OF_JOB'
#!/bin/sh
set -eu
cd {folder}
export POLARS_MAX_THREADS="${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-1}}}}"
{program} run {arguments} --threads "$POLARS_MAX_THREADS"
{program} verify {arguments} --threads "$POLARS_MAX_THREADS"
END_OF_JOB
)
echo "final job ${{final%%;*}}"
"#
        ))
    }
}
