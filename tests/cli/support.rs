use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_cgt-census");

pub const COINS: &str = "[tables.rows]
census = \"scores\"
ruleset = \"take-ends\"
size = { from = 2, to = 6 }
variants = [{ coins = [-2, 1, 3] }]
";

/// Tables that are large enough to be cut into several parts, in each way that a census cuts.
pub const LARGE: &str = "
[tables.long_rows]
census = 'scores'
ruleset = 'take-ends'
size = { from = 10, to = 12 }
variants = [{ coins = [-2, 1, 3] }]

[tables.long_strips]
census = 'positions'
ruleset = 'toads-and-frogs'
size = 11
variants = [{ mixed = true }]

[tables.boards]
census = 'positions'
ruleset = 'domineering'
variants = [{ height = 3, width = 6 }]

[tables.many_pairs]
census = 'comparisons'
ruleset = 'toads-and-frogs'
size = { from = 4, to = 5 }
";

pub type Files = BTreeMap<PathBuf, Vec<u8>>;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The Parquet files among some files.
pub fn parts(mut files: Files) -> Files {
    files.retain(|path, _| path.extension().is_some_and(|end| end == "parquet"));
    files
}

/// Every file under a folder, by relative path.
pub fn files_under(root: &Path) -> Files {
    let mut files = Files::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.insert(
                    path.strip_prefix(root).unwrap().to_owned(),
                    fs::read(&path).unwrap(),
                );
            }
        }
    }
    files
}

/// A row of `solve --keep` has the value that its list, a CSV file of ours, gave.
#[track_caller]
pub fn assert_listed_value(row: &serde_json::Value) {
    let listed = row["listed_value"].as_str().unwrap();
    assert_eq!(row["value"], listed.trim_start_matches('\''));
}

#[track_caller]
pub fn assert_same_files(found: &Files, expected: &Files) {
    assert_eq!(
        Vec::from_iter(found.keys()),
        Vec::from_iter(expected.keys())
    );
    for (path, bytes) in found {
        assert!(*bytes == expected[path], "{} differs", path.display());
    }
}

/// A scratch folder in which the program is run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with the pipeline `p.toml`.
    pub fn with(pipeline: &str) -> Folder {
        let folder = Folder::new();
        folder.write("p.toml", pipeline);
        folder
    }

    /// The same, after a run.
    pub fn solved(pipeline: &str) -> Folder {
        let folder = Folder::with(pipeline);
        folder.run(&["run", "p.toml"]).exits(0);
        folder
    }

    /// A copy of a folder of the repository.
    pub fn copy_of(original: &str) -> Folder {
        let folder = Folder::new();
        for (path, bytes) in files_under(&repository(original)) {
            folder.write(path, bytes);
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self, name: &str) -> Files {
        files_under(&self.path(name))
    }

    /// The parts of the table `rows` of `p.toml`.
    pub fn parts(&self) -> Vec<PathBuf> {
        self.files("data/p/rows")
            .into_keys()
            .map(|name| self.path("data/p/rows").join(name))
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs the program with nothing on its `PATH` but the folder's `bin`, and so with no DuckDB.
    pub fn run_alone(&self, arguments: &[&str]) -> Ran {
        self.command(arguments)
            .env("PATH", self.path("bin"))
            .output()
            .unwrap()
            .into()
    }

    /// Runs the program, and gives the most bytes of memory that it held. Python can ask the system
    /// for that.
    pub fn run_measured(&self, arguments: &[&str]) -> (Ran, f64) {
        let script = "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]); \
                      peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss; \
                      open('peak', 'w').write(str(peak * (1 if sys.platform == 'darwin' else 1024))); sys.exit(status)";
        let mut python = Command::new("python3");
        let ran = python
            .args(["-c", script, PROGRAM])
            .args(arguments)
            .current_dir(self.0.path())
            .output()
            .unwrap();
        (ran.into(), self.read("peak").parse().unwrap())
    }

    /// Writes a shell script into the folder's `bin`.
    pub fn install(&self, name: &str, script: &str) {
        let path = self.path("bin").join(name);
        self.write(&path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Runs a shell script in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Ran {
        Command::new("bash")
            .args(["-c", script, PROGRAM])
            .current_dir(self.0.path())
            .output()
            .unwrap()
            .into()
    }

    /// The rows of a query on `p.toml`, as CSV without its header.
    #[track_caller]
    pub fn query(&self, sql: &str) -> String {
        self.run_alone(&["query", "p.toml", sql, "--format", "csv"])
            .exits(0)
            .out
            .split_once('\n')
            .unwrap()
            .1
            .trim_end()
            .to_owned()
    }

    /// The same from an engine that is named, which may need DuckDB.
    #[track_caller]
    pub fn query_in(&self, engine: &str, sql: &str) -> String {
        let arguments = ["--format", "csv", "--engine", engine];
        let ran = self.run(&[&["query", "p.toml", sql][..], &arguments].concat());
        let ran = ran.exits(0);
        assert_eq!(ran.err, "", "{sql}");
        ran.out.split_once('\n').unwrap().1.trim_end().to_owned()
    }

    /// Checks that each engine refuses a query, with this message.
    #[track_caller]
    pub fn refuses_query(&self, sql: &str, message: &str) {
        for engine in ["polars", "duckdb"] {
            let ran = self.run(&["query", "p.toml", sql, "--engine", engine]);
            assert_eq!(ran.exits(2).says(message).out, "", "{sql}");
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert!(
            self.status == Some(status) && !self.err.contains("panicked"),
            "expected status {status}: {self:#?}"
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "expected {words:?}: {self:#?}"
        );
        self
    }
}
