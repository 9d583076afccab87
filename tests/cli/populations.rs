//! Families, regions and files of games.

use crate::support::Folder;

fn table(ruleset: &str, keys: &str) -> String {
    format!("[tables.t]\ncensus = 'positions'\nruleset = '{ruleset}'\n{keys}\n")
}

#[test]
fn the_parameters_of_a_family_are_columns_that_a_definition_can_name() {
    let keys = "family = 'T^a .^b'\ndefine = { guess = 'a + b - 1' }\n\
                parameters = { a = [1, { from = 3, to = 4 }], b = { from = 'a - 2', to = 1 } }";
    let folder = Folder::with(&table("toads-and-frogs", keys));
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("p.toml:4: at a = 1, b = -1: an exponent");

    let keys = keys.replace("'a - 2', to = 1", "'a - 1', to = 2");
    let folder = Folder::solved(&table("toads-and-frogs", &keys));
    assert_eq!(
        folder.query("SELECT position, a, b, value, guess FROM t"),
        "T,1,0,0,0\nT.,1,1,1,1\nT..,1,2,2,2\nTTT..,3,2,6,4"
    );
    folder.run(&["verify", "p"]).exits(0);
    let conjecture = ["conjecture", "p", "t", "value = guess"];
    folder
        .run(&conjecture)
        .exits(1)
        .says("fails on 1 of 4")
        .says("TTT..");
}

#[test]
fn the_same_positions_under_other_parameters_are_other_rows() {
    let family = |template: &str, range: &str| {
        table(
            "domineering",
            &format!("family = '{template}'\nparameters = {{ n = {range} }}"),
        )
    };
    let folder = Folder::solved(&family("2 x n", "[2, 3]"));
    folder.write("p.toml", family("2 x (n + 1)", "[1, 2]"));
    folder.run(&["run", "p.toml"]).exits(0);
    assert_eq!(
        folder.query("SELECT n, height, width, value FROM t"),
        "1,2,2,+-1\n2,2,3,{2|-1/2}"
    );
}

#[test]
fn a_family_that_would_be_miscounted_draws_a_warning() {
    let keys = "family = '1 x (a + b)'\nparameters = { a = [1, 2], b = [1, 2] }\n\
                variants = [{ height = 2, width = 2 }]";
    let folder = Folder::with(&table("domineering", keys));
    folder
        .run(&["run", "p.toml"])
        .exits(0)
        .says("p.toml:4: at a = 2, b = 1: \"...\" repeats")
        .says("has its own height and width");
    folder
        .run(&["run", "p.toml", "--to", "3"])
        .exits(2)
        .says("takes its positions from \"family\"");
}

#[test]
fn regions_are_taken_up_to_the_symmetries_that_the_game_has() {
    let regions = "population = 'regions'\nsize = { from = 4, to = 5 }";
    let counts = "SELECT size, COUNT(*), SUM(images) FROM t GROUP BY size";
    let cram = Folder::solved(&table("cram", regions));
    assert_eq!(cram.query(counts), "4,5,19\n5,12,63");
    assert_eq!(
        cram.query("SELECT ordinal, height, width, position, images FROM t WHERE size = 4"),
        "0,1,4,....,2\n1,2,2,..|..,1\n2,2,3,...|.##,8\n3,2,3,...|#.#,4\n4,2,3,..#|#..,4"
    );
    cram.run(&["verify", "p.toml"]).exits(0);
    cram.run(&["conjecture", "p.toml", "t", "mean = 0"])
        .exits(0)
        .says("holds on all 82 rows");
    cram.run(&["run", "p.toml", "--to", "6"])
        .exits(0)
        .says("52 rows");

    // Left covers the left cell of two, and Right the upper of three: no map keeps or negates that.
    let lopsided = Folder::with(&table("r.toml", regions));
    lopsided.write(
        "r.toml",
        "board = 'grid'\nletters = '.#'\nleft = { move = '.. -> #.', directions = 'e' }\n\
         right = { move = '... -> #..', directions = 's' }",
    );
    lopsided.run(&["run", "p.toml"]).exits(0);
    assert_eq!(lopsided.query(counts), "4,19,19\n5,63,63");
}

#[test]
fn a_file_of_games_is_read_as_solve_reads_it_and_is_recorded() {
    let folder = Folder::with(&table("snort", "games_file = 'graphs.g6'"));
    folder.write("graphs.g6", ">>graph6<<Bw\r\nCs\r\nC|\r\nCs\r\n");
    folder
        .run(&["run", "p.toml"])
        .exits(0)
        .says("graphs.g6:4: \"Cs\" repeats");
    let solved = folder
        .run(&["solve", "snort", "graphs.g6", "--format", "csv"])
        .exits(0);
    let distinct = Vec::from_iter(solved.out.lines().skip(1).take(3));
    assert_eq!(folder.query("SELECT * FROM t"), distinct.join("\n"));

    folder.write("graphs.g6", "Bw\nC\n");
    folder.run(&["run", "p.toml"]).exits(2).says("graphs.g6:2");
    std::fs::remove_file(folder.path("graphs.g6")).unwrap();
    folder.run(&["verify", "data/p/datapackage.json"]).exits(0);
}

#[test]
fn a_mistake_in_a_population_is_named() {
    let family = |parameters: &str| format!("family = '1 x n'\nparameters = {{ {parameters} }}");
    let regions = |more: &str| format!("population = 'regions'\n{more}");
    for (keys, expected) in [
        (
            "family = '2 x 2'".to_owned(),
            "the key \"parameters\" is missing",
        ),
        (
            "parameters = { n = 1 }".to_owned(),
            "the key \"family\" is missing",
        ),
        (
            family("n = 1") + "\nsize = 3",
            "p.toml:6: give \"size\" or \"family\"",
        ),
        (
            family("n = 1, m = 2"),
            "p.toml:5: the family does not use the parameter \"m\"",
        ),
        (
            family("n = { from = 1, to = 'm' }, m = 2"),
            "no parameter is defined before this",
        ),
        (
            family("m = 1, n = { from = 2, to = 'm' }"),
            "the range of n is empty",
        ),
        (
            family("n = { from = 1, to = 9_000_000_000_000_000_000 }"),
            "limit of 1000000",
        ),
        (
            family("n = { from = 1, to = 200 }"),
            "at n = 129: character 129",
        ),
        (
            family("n = [1, { from = 5, to = 2 }]"),
            "the range of n is reversed",
        ),
        (
            family("n = 0"),
            "at n = 0: a side of the board is less than 1",
        ),
        (
            "family = '.^n'\nparameters = { n = 0 }".to_owned(),
            "at n = 0: the position is empty",
        ),
        (family("k = 1"), "unknown letter"),
        (family("n = 1.5"), "must be a whole number"),
        (family("v = 1, n = 'v'"), "cannot name a parameter"),
        (
            family("width = 1, n = 'width'"),
            "two columns would be called \"width\"",
        ),
        (regions("size = 19"), "the limit of 18"),
        (
            regions("size = 4\nvariants = [{ height = 2, width = 2 }]"),
            "its own height and width",
        ),
        (
            "population = 'region'".to_owned(),
            "did you mean \"regions\"?",
        ),
        (
            "games_file = 'absent.txt'".to_owned(),
            "p.toml:4: cannot read absent.txt",
        ),
    ] {
        Folder::with(&table("domineering", &keys))
            .run(&["run", "p.toml"])
            .exits(2)
            .says(expected);
    }
    let folder = Folder::with(&table("clobber", &regions("size = 4")));
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("the letters . and #");
}

#[test]
fn a_claim_cites_its_source() {
    let folder = Folder::with(&table("cram", "games = ['..']"));
    folder.write("p/all.sql", "SELECT value FROM t");
    folder.write(
        "p/claims.toml",
        "[[claim]]\nsays = 'One move.'\nquery = 'all'\nexpect = { value = '*' }\nsource = 'A <b>|book'",
    );
    folder.run(&["run", "p.toml"]).exits(0);
    let page = folder.read("reports/p/README.md");
    assert!(
        page.contains(r"| One move. In the data, value is `*`. Source: A &lt;b&gt;\|book. |"),
        "{page}"
    );
}
