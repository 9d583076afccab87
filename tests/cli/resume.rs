//! Threads, shards and changes of plan all lead to the bytes of one plain run.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::support::{COINS, Folder, LARGE, assert_same_files, repository};

fn every_census() -> String {
    std::fs::read_to_string(repository("tests/stored/format-1/stored.toml")).unwrap() + LARGE
}

#[test]
fn threads_and_shards_change_no_byte() {
    let pipeline = every_census();
    let single = Folder::with(&pipeline);
    single.run(&["run", "p.toml", "--threads", "1"]).exits(0);
    single.run(&["verify", "p.toml"]).exits(0);
    let expected = single.files("");

    let threaded = Folder::with(&pipeline);
    assert_eq!(threaded.run(&["run", "p.toml", "--threads", "5"]).exits(0).err, "", "a log gets no progress bar");
    assert_same_files(&threaded.files(""), &expected);

    for (count, together) in [(1, false), (3, false), (3, true), (7, false), (7, true)] {
        let (folder, mut shards) = (Folder::with(&pipeline), Vec::from_iter((0..count).chain([0])));
        fastrand::Rng::with_seed(count).shuffle(&mut shards);
        let mut running = Vec::new();
        for shard in shards {
            running.push(
                folder
                    .command(&["run", "p.toml", "--shard", &format!("{shard}/{count}")])
                    .stdout(Stdio::null())
                    .spawn()
                    .unwrap(),
            );
            if !together {
                running.last_mut().unwrap().wait().unwrap();
            }
        }
        assert!(running.iter_mut().all(|child| child.wait().unwrap().success()));
        assert!(!folder.path("data/p/datapackage.json").exists() && !folder.path("reports").exists());
        folder.run(&["run", "p.toml"]).exits(0).says("(0 written");
        assert_same_files(&folder.files(""), &expected);
    }
}

#[test]
fn shards_are_balanced() {
    let folder =
        Folder::with("[tables.t]\ncensus = 'positions'\nruleset = 'toads-and-frogs'\nsize = { from = 1, to = 12 }");
    let rows = |shard: u32| {
        folder
            .run(&["run", "p.toml", "--shard", &format!("{shard}/3")])
            .exits(0)
            .out
            .split(' ')
            .nth(1)
            .unwrap()
            .replace(',', "")
            .parse()
            .unwrap()
    };
    let rows: [u64; 3] = [0, 1, 2].map(rows);
    assert_eq!(rows.iter().sum::<u64>(), 797_160);
    assert!(rows.iter().all(|&rows| rows < 797_160 * 11 / 30), "{rows:?}");
}

#[test]
fn the_slurm_script_runs_each_shard_and_then_finishes() {
    // This stands in for sbatch: it notes its options and runs the job at once. `make test-cluster` uses the real one.
    let sbatch = "#!/bin/sh\nprintf '[%s]' \"$@\" >> calls; echo >> calls; job=$(cat)\n\
                  case \"$*\" in *--array=0-2*) tasks='2 0 1';; *) tasks=x;; esac\n\
                  for task in $tasks; do SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 sh -c \"$job\" >> log || exit 1; done; echo '41;cluster'\n";
    let folder = Folder::with(COINS);
    folder.write("bin/sbatch", sbatch);
    std::fs::set_permissions(folder.path("bin/sbatch"), PermissionsExt::from_mode(0o755)).unwrap();
    let submit = |flag: &str| {
        folder.shell(&format!(
            "PATH=$PWD/bin:$PATH \"$0\" slurm p.toml --shards 3 --out \"it's here\" {flag} -- --comment='a $b'"
        ))
    };
    submit("--print").exits(0).says("--array=0-2");
    assert!(!folder.path("calls").exists());
    submit("").exits(0).says("array job 41\nfinal job 41");
    assert_eq!(folder.read("calls").matches("[--comment=a $b]").count(), 2);
    assert!(
        folder.read("calls").contains("[--dependency=afterok:41]") && folder.read("log").contains("present and intact")
    );
    assert_same_files(&folder.files("it's here/data"), &Folder::solved(COINS).files("data"));
}
