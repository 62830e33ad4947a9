//! The findings as one page of HTML that needs no other file to be read.

use super::evidence::{Content, Figure};
use super::{Depth, Finding, Verdict};

const STYLE: &str = include_str!("report.css");

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// With a sign, so that nothing depends on colour.
fn badge(verdict: Verdict) -> String {
    let sign = ["✓", "≠", "?"][verdict as usize];
    format!(r#"<span class="verdict {verdict}">{sign} {verdict}</span>"#)
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let tag = if number == 0 { "th" } else { "td" };
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    format!(
        "<table class=\"figures\">\n{}</table>",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}

fn figure(Figure { caption, content }: &Figure) -> String {
    let content = match content {
        Content::Picture(picture) => picture.svg(),
        Content::Table(rows) => table(rows),
    };
    format!("<figure><div>{content}</div><figcaption>{}</figcaption></figure>\n", escaped(caption))
}

fn article(finding: &Finding) -> String {
    let Finding { id, place, claim, reading, found, extent, commands, proofs, .. } = finding;
    let links: Vec<String> =
        proofs.iter().map(|name| format!(r#"<a href="{name}">{name}</a>"#)).collect();
    let rows = [
        ("Claim", escaped(claim)),
        ("Reading", escaped(reading.unwrap_or_default())),
        ("Found", escaped(found)),
        (if finding.proved { "Proved" } else { "Tested" }, escaped(extent)),
        ("See it", format!("<pre>{}</pre>", escaped(&commands.join("\n")))),
        ("Files", links.join(", ")),
    ];
    let rows = rows.into_iter().filter(|(_, html)| !html.is_empty());
    let rows: String =
        rows.map(|(name, html)| format!("<dt>{name}</dt><dd>{html}</dd>\n")).collect();
    let figures: String = finding.figures.iter().map(figure).collect();
    let (place, badge) = (escaped(place), badge(finding.verdict));
    format!(
        "<article id=\"{id}\">\n<h3>{place} <code>{id}</code> {badge}</h3>\n<dl>\n{rows}</dl>\n{figures}</article>\n"
    )
}

fn overview(findings: &[Finding]) -> String {
    let row = |Finding { id, claim, verdict, proved, .. }: &Finding| {
        let (claim, badge) = (escaped(claim), badge(*verdict));
        let extent = if *proved { "proved" } else { "tested" };
        format!(
            "<li><a href=\"#{id}\">{id}</a><span>{badge} <small>{extent}</small></span><span>{claim}</span></li>\n"
        )
    };
    format!("<ul class=\"overview\">\n{}</ul>", findings.iter().map(row).collect::<String>())
}

pub(super) fn page(findings: &[Finding], depth: Depth) -> String {
    let section = |findings: &[Finding]| {
        let articles: String = findings.iter().map(article).collect();
        format!("<section>\n<h2>{}</h2>\n{articles}</section>\n", escaped(&findings[0].paper))
    };
    let sections: String =
        findings.chunk_by(|one, other| one.paper == other.paper).map(section).collect();
    let [confirmed, differs, undecided] =
        super::tally(&Vec::from_iter(findings.iter().map(|finding| finding.verdict)));
    let command = if depth == Depth::Full { "hissho reproduce --full" } else { "hissho reproduce" };
    let (version, overview) = (env!("CARGO_PKG_VERSION"), overview(findings));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>The papers' claims, recomputed</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>The papers' claims, recomputed</h1>
<p class="tally">{confirmed} confirmed, {differs} differing and {undecided} undecided, by <code>{command}</code> in Hissho {version}.</p>
<p>A claim is <em>confirmed</em> if it holds on everything tried, <em>differs</em> if computation gives something
else, and is <em>undecided</em> if the text is not enough to tell. <em>Proved</em> means that the computation settles
the whole claim as read here; <em>tested</em>, that it stops at a stated bound. The papers were read without their
figures, so the pictures here are drawn afresh, and a difference may lie in a reading. <code>hissho verify</code>
checks each linked file with rules that no solver shares.</p>
{overview}
{sections}</body>
</html>
"#
    )
}
