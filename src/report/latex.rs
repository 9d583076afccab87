//! A booktabs table, with games in their usual symbols.

use std::io::{self, Write};

use crate::game::notation;
use crate::query::Answer;
use crate::store::{Cell, Type};

pub fn write_table(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    let align = |(_, kind): &(String, Type)| match kind {
        Type::Integer | Type::Double => 'r',
        Type::Bool | Type::Text => 'l',
    };
    let alignment: String = answer.columns.iter().map(align).collect();
    writeln!(out, "% Needs \\usepackage{{booktabs}}.")?;
    writeln!(out, "\\begin{{tabular}}{{{alignment}}}\n\\toprule")?;
    let names = Vec::from_iter(answer.columns.iter().map(|column| text(&column.0)));
    writeln!(out, "{} \\\\\n\\midrule", names.join(" & "))?;
    for row in answer.rows() {
        let cells = Vec::from_iter(row.iter().map(|it| cell(answer, it)));
        writeln!(out, "{} \\\\", cells.join(" & "))?;
    }
    writeln!(out, "\\bottomrule\n\\end{{tabular}}")
}

fn cell(answer: &Answer, cell: &Cell) -> String {
    let Cell::Text(words) = cell else {
        return if cell.as_number().is_some() {
            format!("${}$", answer.text(cell))
        } else {
            cell.to_string()
        };
    };
    // A space marks a coin row or a sentence, except around the plus of a sum.
    let letters = words
        .replace(" + ", "+")
        .replace("Tiny(", "(")
        .replace("Miny(", "(");
    let is_notation = |c: char| "0123456789/^v*+-{}|,()".contains(c);
    match words.as_str() {
        "<" | ">" | "=" => format!("${words}$"),
        "||" => "$\\parallel$".to_owned(),
        _ if letters.chars().all(is_notation) && notation::is_game(words) => {
            format!("${}$", game(words))
        }
        _ => text(words),
    }
}

/// A well-formed game, in math mode.
pub fn game(mut rest: &str) -> String {
    const SYMBOLS: [(&str, &str); 21] = [
        ("^[on]", "{\\uparrow}^{[\\mathbf{on}]}"),
        ("v[on]", "{\\downarrow}_{[\\mathbf{on}]}"),
        ("^<on>", "{\\uparrow}^{\\mathbf{on}}"),
        ("v<on>", "{\\downarrow}_{\\mathbf{on}}"),
        ("over", "\\mathbf{over}"),
        ("under", "\\mathbf{under}"),
        ("on", "\\mathbf{on}"),
        ("off", "\\mathbf{off}"),
        ("dud", "\\mathbf{dud}"),
        ("pass", "\\mathbf{pass}"),
        ("&", "\\mathbin{\\&}"),
        ("+-", "{\\pm}"),
        ("^^", "{\\Uparrow}"),
        ("vv", "{\\Downarrow}"),
        ("^", "{\\uparrow}"),
        ("v", "{\\downarrow}"),
        ("*", "{\\ast}"),
        ("{", "\\{"),
        ("}", "\\}"),
        ("Tiny(", "{\\mathbf{+}}_{"),
        ("Miny(", "{\\mathbf{-}}_{"),
    ];
    let mut latex = String::new();
    let mut closers = Vec::new();
    let run = |rest: &str, class: fn(char) -> bool| rest.find(|c| !class(c)).unwrap_or(rest.len());
    while let Some(first) = rest.chars().next() {
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(symbol.0));
        let (length, piece) = match (symbol, first) {
            (Some(&(written, symbol)), _) => {
                closers.extend(written.ends_with('(').then_some("}"));
                (written.len(), symbol.to_owned())
            }
            (_, '|') => match run(rest, |c| c == '|') {
                1 => (1, " \\mid ".to_owned()),
                bars => (bars, format!(" \\mathrel{{{}}} ", "|".repeat(bars))),
            },
            (_, '0'..='9') => {
                let number = &rest[..run(rest, |c| c.is_ascii_digit() || c == '/')];
                let piece = match number.split_once('/') {
                    Some((top, bottom)) => format!("\\frac{{{top}}}{{{bottom}}}"),
                    None => number.to_owned(),
                };
                (number.len(), piece)
            }
            (_, ')') => (1, closers.pop().unwrap_or(")").to_owned()),
            _ => {
                closers.extend((first == '(').then_some(")"));
                (1, first.to_string())
            }
        };
        latex.push_str(&piece);
        rest = &rest[length..];
    }
    latex
}

/// Text that LaTeX prints as it stands.
fn text(words: &str) -> String {
    let characters: Vec<char> = words.chars().collect();
    let one = |(at, &c): (usize, &char)| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '-' if characters.get(at + 1).is_some_and(char::is_ascii_digit)
            && (at == 0 || !characters[at - 1].is_alphanumeric()) =>
        {
            "$-$".to_owned()
        }
        // After a row's end these two would be read as its arguments; the others form ligatures.
        '[' | '*' | '`' => format!("{{{c}}}"),
        '-' if characters.get(at + 1) == Some(&'-') => "-{}".to_owned(),
        _ if c.is_control() || c.is_whitespace() => " ".to_owned(),
        _ if c.is_ascii() || is_built_in(c) => c.to_string(),
        // Any other character would stop pdflatex, so one with no symbol is shown by its number.
        _ => symbol(c).map_or_else(
            || format!("\\texttt{{U+{:04X}}}", u32::from(c)),
            |symbol| format!("${symbol}$"),
        ),
    };
    characters.iter().enumerate().map(one).collect()
}

/// Whether pdflatex sets the character with no package.
fn is_built_in(c: char) -> bool {
    ('À'..='ÿ').contains(&c) && !"ÐðÞþ".contains(c)
        || "ĆćČčĚěŁłŃńŐőŒœŘřŚśŠšŮůŰűŹźŻżŽž§°·½¼¾–—‘’“”…".contains(c)
}

/// The math-mode command for a sign or a Greek letter.
fn symbol(c: char) -> Option<String> {
    const NAMED: &str = "±pm ≤le ≥ge ≠ne ∗ast ↑uparrow ↓downarrow ⇑Uparrow ⇓Downarrow ☆star ★star ⋆star ∥parallel ‖parallel \
        ∞infty →rightarrow ←leftarrow ∈in ∅emptyset ≈approx ≡equiv ≅cong ⊕oplus \
        αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau \
        υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";
    match c {
        '−' => Some("-".to_owned()),
        _ => NAMED
            .split(' ')
            .find_map(|named| named.strip_prefix(c))
            .map(|name| format!("\\{name}")),
    }
}
