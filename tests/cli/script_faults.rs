//! Scripts that go wrong, that are edited, or that come from a stranger.

use std::time::Duration;

use crate::support::{Folder, Ran};

const TABLE: &str =
    "[tables.rows]\ncensus = 'positions'\nruleset = 'g.py'\nsize = { from = 0, to = 6 }\n";
const SIZES: &str = "\ndef positions(size): return [size]\n";
const NIM: &str = "def moves(heap): return range(heap)\n";
const NOTES_ITS_PROCESS: &str = "import os; print(os.getpid(), file=open('processes', 'a'))\n";

fn with_script(script: &str) -> Folder {
    let folder = Folder::with(&format!("{TABLE}budget = 2000000"));
    folder.write("g.py", format!("{NOTES_ITS_PROCESS}{script}{SIZES}"));
    folder
}

fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(100));
    assert!(
        (0..600).any(|_| is_so() || {
            pause();
            false
        }),
        "{what}"
    );
}

fn assert_no_process_is_left(folder: &Folder) {
    for id in folder.read("processes").lines() {
        // An orphan that has ended may not have been collected yet.
        let running = || {
            folder
                .shell(&format!("ps -o stat= -p {id} | grep -v Z"))
                .out
        };
        wait_until("a worker is left", || running().is_empty());
    }
}

/// Its run fails, and leaves nothing behind.
#[track_caller]
fn failing(script: &str) -> Ran {
    let folder = with_script(script);
    let ran = folder.run(&["run", "p.toml"]).exits(2);
    assert_no_process_is_left(&folder);
    assert!(folder.parts().is_empty());
    ran
}

#[test]
fn an_exception_is_shown_with_its_traceback_and_its_position() {
    let ran = failing(
        "def helper(heap):\n    return 1 // (heap - 4)\ndef moves(heap):\n    helper(heap)\n    return range(heap)",
    );
    let ran = ran
        .says("in the position \"4\": g.py: in moves(4)")
        .says("line 5, in moves");
    let ran = ran.says("return 1 // (heap - 4)").says("ZeroDivisionError");
    assert!(!ran.err.contains("worker"), "{}", ran.err);
    failing(&format!("{NIM}raise SystemExit(0)")).says("SystemExit");
    failing(&format!("{NIM}import no_such_module")).says("ModuleNotFoundError");
    failing("def moves(heap): return input()").says("EOFError");
    let folder = Folder::new();
    folder.write("g.py", "def moves(heap)\n");
    folder
        .run(&["show", "g.py", "1"])
        .exits(2)
        .says("line 1")
        .says("SyntaxError");
}

#[test]
fn a_hang_ends() {
    for hang in [
        "while True: pass",
        "import time; time.sleep(1e6)",
        "9 ** 9 ** 9 ** (heap - 2)",
    ] {
        failing(&format!(
            "def moves(heap):\n    if heap == 3:\n        {hang}\n    return range(heap)"
        ))
        .says("no answer in 2 s")
        .says("line 4");
    }
}

#[test]
fn a_crash_ends() {
    failing("def moves(heap): os._exit(7)").says("crashed or was ended (exit status: 7)");
    failing("import ctypes\ndef moves(heap): ctypes.string_at(0)").says("SIGSEGV");
}

#[test]
fn endless_positions_end() {
    for moves in [
        "[heap + 1]",
        "[2 * heap + 1, 2 * heap + 2]",
        "[*range(-heap, 0), heap + 1] if heap >= 0 else []",
        "[f'{heap}{heap}']",
        "[(heap + 2) ** 2]",
    ] {
        failing(&format!("def moves(heap): return {moves}")).says("budget");
    }
    failing("import itertools\ndef moves(heap): return itertools.count()").says("limit of 1000000");
    failing("def moves(heap): return [(heap + 1) % 3]")
        .says("can loop")
        .says("moves to \"1\"");
    failing("def moves(heap): return [(heap + 1) % 3]\ndef standard(heap): return heap + 3")
        .says("go on giving");

    failing("def moves(heap): return [heap - 1, heap - 2]").says("play was last at -");
    failing("def moves(heap): return [1 / 0] if heap > 99 else [2**20000]")
        .says("in moves(<a number of 20001 bits>): it failed");

    // A table by size has a budget unasked.
    let folder = with_script("def moves(heap): return [heap + 1]");
    folder.write("p.toml", TABLE);
    folder.run(&["run", "p.toml"]).exits(2).says("budget");
    folder.write(
        "g.py",
        format!("{NIM}import itertools\npositions = itertools.count"),
    );
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("limit of 4000000");
}

#[test]
fn a_hoard_of_memory_ends() {
    let folder =
        with_script("hoard = []\ndef moves(heap):\n    while True: hoard.append('x' * 10**7)");
    let ran = folder
        .command(&["run", "p.toml"])
        .env("SLURM_MEM_PER_NODE", "600")
        .output();
    Ran::from(ran.unwrap()).exits(2).says("memory");
    assert_no_process_is_left(&folder);
    failing("def moves(heap): return [b'x' * 10**11]")
        .says("in moves(0): the script needs more memory");
}

#[test]
fn a_worker_does_not_outlive_a_command_that_is_killed() {
    let folder =
        with_script("def moves(heap):\n    open('busy', 'w').close()\n    while True: pass");
    let mut command = folder
        .command(&["show", "g.py", "3", "--budget", "99999999999"])
        .spawn()
        .unwrap();
    wait_until("the script does not start", || folder.path("busy").exists());
    command.kill().unwrap();
    command.wait().unwrap();
    assert_no_process_is_left(&folder);
}

#[test]
fn what_a_script_prints_is_no_part_of_a_result() {
    let folder = with_script(
        "print('loading')\ndef moves(heap):\n    os.write(1, b'raw'); print('moving')\n    return range(heap)",
    );
    folder.write("list.txt", "3");
    let ran = folder
        .run(&["solve", "g.py", "list.txt", "--format", "csv"])
        .exits(0);
    assert_eq!(
        ran.out.lines().skip(1).collect::<String>(),
        ",,3,*3,N,0,0,0,0"
    );
    ran.says("loading").says("rawmoving");
}

#[test]
fn a_wrong_shortcut_is_refused_with_the_smallest_case() {
    failing(&format!("{NIM}def split(heap): return [1] * heap"))
        .says("split is wrong: for 2 it gives 1 + 1");
    failing(&format!("{NIM}def standard(heap): return min(heap, 4)"))
        .says("standard is wrong: for 5 it gives 4");
    let folder = with_script(&format!(
        "{NIM}def split(heap): return [heap // 2, heap - heap // 2] if heap > 2 else [heap]"
    ));
    folder
        .run(&["show", "g.py", "40"])
        .exits(2)
        .says("for 4 it gives 2 + 2");
    let scored = "def moves(heap): return range(heap)\ndef score(heap): return 1\ndef split(heap): return [heap, 0]";
    with_script(scored)
        .run(&["show", "g.py", "3"])
        .exits(2)
        .says("for 0 it gives 0 + 0");
}

#[test]
fn so_is_one_in_a_position_that_is_far_from_the_end_of_play() {
    let folder = Folder::new();
    folder.run(&["new", "g", "--script"]).exits(0);
    folder.write(
        "g.py",
        folder
            .read("g.py")
            .replace("for row in rows]", "for row in set(rows)]"),
    );
    folder
        .run(&["show", "g.py", "(400,)"])
        .exits(2)
        .says("for (1, 1) it gives (1,)");
}

#[test]
fn a_slip_in_a_script_is_named() {
    for (script, message) in [
        (
            "def left(heap): return []",
            "moves, or else both left and right",
        ),
        ("def moves(heap): return (heap - 1, 0)", "as a list"),
        ("def moves(heap): pass", "it gave None"),
        (
            "def moves(heap): return []\ndef standard(heap): pass",
            "in standard(0)",
        ),
        ("def moves(heap, most): return []", "needs a default"),
        (
            "def moves(heap): return []\ndef read(text): return int(text[2:])",
            "needs a function write",
        ),
        (
            "import functools\n@functools.cache\ndef moves(heap): yield from range(heap)",
            "under @cache",
        ),
        ("def moves(heap): return [[heap]]", "use a tuple"),
        (
            "def moves(heap): return [heap / 2] if heap == 2 else []",
            "takes 1.0 and 1 for one position",
        ),
        (
            "def moves(heap): return [True] if heap == 2 else []",
            "takes True and 1 for one position",
        ),
        (
            "def moves(heap, k=1): return []\ndef columns(heap, k=2): return {}",
            "defaults 1 and 2",
        ),
        (
            "def moves(heap): return []\nwrite = lambda heap: f'n{heap}'",
            "needs a function read",
        ),
        (
            "def moves(heap): return []\nread = write = str",
            "0 comes back as '0'",
        ),
        (
            "def moves(heap): return []\ndef columns(heap): return {'half': heap / 2}",
            "\"half\" must be a whole number",
        ),
        (
            "def moves(heap): return []\ndef columns(heap): return {'x': heap or 'none'}",
            "same types",
        ),
        (
            "def moves(heap): return []\ndef columns(heap): return {'a b': 1}",
            "must be a letter",
        ),
        (
            "def moves(heap): return []\ndef columns(heap): return {'value': 1}",
            "two columns",
        ),
    ] {
        failing(script).says(message);
    }
    let folder = with_script(NIM);
    folder
        .run(&["show", "g.py", "[1, 2]"])
        .exits(2)
        .says("write a tuple");
    folder
        .run(&["show", "g.py", "open('opened', 'w')"])
        .exits(2)
        .says("Python literal");
    assert!(!folder.path("opened").exists());
}

#[test]
fn an_edit_to_a_script_or_a_module_makes_its_rows_stale() {
    let folder = with_script(
        "import near\ndef moves(heap):\n    from pack.deep import MOST\n    return range(max(heap - MOST - near.MORE, 0), heap)",
    );
    folder.write("near.py", "from far import MORE");
    folder.write("far.py", "MORE = 0");
    folder.write("pack/deep.py", "MOST = 1");
    folder.write("private.py", "SECRET = 1");
    let total = || {
        folder.run(&["run", "p.toml"]).exits(0).says("(1 written");
        folder.query("SELECT value FROM rows WHERE size = 5")
    };
    assert_eq!(total(), "*");
    let edited = folder
        .read("g.py")
        .replace("heap - MOST", "heap - 1 - MOST");
    for (file, text, value) in [
        ("far.py", "MORE = 1", "*2"),
        ("pack/deep.py", "MOST = 3", "0"),
        ("g.py", &edited, "*5"),
    ] {
        folder.write(file, text);
        folder
            .run_alone(&["check", "p.toml"])
            .exits(1)
            .says("stale");
        assert_eq!(total(), value);
    }
    assert!(!folder.read("data/p/datapackage.json").contains("SECRET"));
    assert!(!folder.path("__pycache__").exists());
    std::fs::remove_file(folder.path("far.py")).unwrap();
    folder.run(&["check", "p.toml"]).exits(1).says("stale");

    // These imports would escape the digest.
    folder.write("library/other.py", "");
    folder.write("library/bare/inner.py", "");
    for escape in [
        "__import__('private')",
        "import sys; sys.path.append('library'); import other",
        "import sys; sys.path.append('library'); import bare.inner",
    ] {
        folder.write("g.py", format!("{escape}\n{NIM}{SIZES}"));
        folder
            .run(&["run", "p.toml"])
            .exits(2)
            .says("would go unnoticed");
    }
}

#[test]
fn reading_a_strangers_dataset_runs_nothing() {
    let folder = with_script("import helper\nmoves = helper.moves");
    folder.write("helper.py", NIM);
    folder.write("p/all.sql", "SELECT COUNT(*) AS n FROM rows");
    folder.run(&["run", "p.toml"]).exits(0);
    std::fs::remove_file(folder.path("processes")).unwrap();

    let manifest = "data/p/datapackage.json";
    for name in ["p", "p.toml", "data/p", manifest] {
        folder.run(&["check", name]).exits(0);
        folder.run(&["query", name, "SELECT * FROM rows"]).exits(0);
        folder
            .run(&["conjecture", name, "rows", "size < 7"])
            .exits(0);
    }
    folder
        .run(&["query", "p", "SELECT * FROM rows", "--to", "3"])
        .exits(1);
    for command in ["run", "verify", "prune"] {
        folder
            .run(&[command, manifest])
            .exits(2)
            .says("never run")
            .says("--unpack");
    }
    folder
        .run(&["new", "copy/p", "--unpack", "data/p"])
        .exits(0)
        .says("helper.py");
    assert!(!folder.path("processes").exists());
    folder
        .run(&["verify", "copy/p.toml"])
        .exits(0)
        .says("7 sampled rows agree");
}

#[test]
fn a_manifest_cannot_unpack_a_file_outside_the_new_folder() {
    let folder = with_script(NIM);
    folder.run(&["run", "p.toml"]).exits(0);
    let manifest = folder.read("data/p/datapackage.json");
    folder.write(
        "data/p/datapackage.json",
        manifest.replace("g.py", "../../../up.py"),
    );
    folder
        .run(&["new", "copy/p", "--unpack", "data/p"])
        .exits(0);
    assert_eq!(folder.files("copy").len(), 2);
    folder.run(&["verify", "copy/p.toml"]).exits(0);
}

#[test]
fn with_no_python_only_scripts_fail() {
    let folder = with_script(NIM);
    folder.write(
        "json.py",
        "raise SystemExit('a module of the current folder was run')",
    );
    folder
        .run_alone(&["show", "g.py", "3"])
        .exits(2)
        .says("needs Python")
        .says("CGT_CENSUS_PYTHON");
    folder.run_alone(&["show", "heaps", "3"]).exits(0);
    folder
        .run_alone(&["list", "pipelines"])
        .exits(0)
        .says("wythoff");
    folder.install("chatty", "echo Welcome; exec python3 \"$@\"");
    let with_python = |python: &str| {
        let mut command = folder.command(&["show", "g.py", "3"]);
        Ran::from(command.env("CGT_CENSUS_PYTHON", python).output().unwrap())
    };
    with_python("bin/chatty").exits(0).says("*3");
    with_python("false")
        .exits(2)
        .says("\"false\" does not start as one");
}
