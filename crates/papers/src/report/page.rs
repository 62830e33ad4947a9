//! The findings as one page of HTML that needs no other file to be read.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::evidence::{Content, Figure, Verdict};
use crate::finding::{Finding, Tally};
use crate::trial::Depth;

const STYLE: &str = include_str!("report.css");
pub(super) const TITLE: &str = "The papers' claims, recomputed";

pub(super) fn page(findings: &[Finding], depth: Depth) -> Markup {
    let command = if depth == Depth::Full { "hissho reproduce --full" } else { "hissho reproduce" };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (TITLE) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (TITLE) }
                p.tally {
                    (Tally::of(findings)) ", by " code { (command) }
                    " in Hissho " (env!("CARGO_PKG_VERSION")) "."
                }
                (explanation())
                (overview(findings))
                @for of_paper in findings.chunk_by(|one, other| one.paper == other.paper) {
                    section {
                        h2 { (of_paper[0].paper) }
                        @for finding in of_paper { (article(finding)) }
                    }
                }
            }
        }
    }
}

fn explanation() -> Markup {
    html! {
        p {
            "A claim is " em { "confirmed" } " if it holds on everything tried, " em { "differs" }
            " if computation gives something else, and is " em { "undecided" }
            " if the text is not enough to tell. " em { "Proved" }
            " means that the computation settles the whole claim as read here; " em { "tested" }
            ", that it stops at a stated bound. The papers were read without their figures, so the "
            "pictures here are drawn afresh, and a difference may lie in a reading. "
            code { "hissho verify" } " checks each linked file with rules that no solver shares."
        }
    }
}

fn overview(findings: &[Finding]) -> Markup {
    html! {
        ul.overview {
            @for finding in findings {
                li {
                    a href={ "#" (finding.id) } { (finding.id) }
                    span {
                        (badge(finding.verdict)) " "
                        small { @if finding.proved { "proved" } @else { "tested" } }
                    }
                    span { (finding.claim) }
                }
            }
        }
    }
}

/// With a sign, so that nothing depends on colour.
fn badge(verdict: Verdict) -> Markup {
    let sign = match verdict {
        Verdict::Confirmed => "✓",
        Verdict::Differs => "≠",
        Verdict::Undecided => "?",
    };
    html! { span class={ "verdict " (verdict) } { (sign) " " (verdict) } }
}

fn article(finding: &Finding) -> Markup {
    html! {
        article id=(finding.id) {
            h3 { (finding.place) " " code { (finding.id) } " " (badge(finding.verdict)) }
            dl {
                dt { "Claim" } dd { (finding.claim) }
                @if let Some(reading) = finding.reading { dt { "Reading" } dd { (reading) } }
                dt { "Found" } dd { (finding.found) }
                dt { @if finding.proved { "Proved" } @else { "Tested" } } dd { (finding.extent) }
                dt { "See it" } dd { pre { (finding.commands.join("\n")) } }
                @if let Some((first, others)) = finding.proofs.split_first() {
                    dt { "Files" }
                    dd { (link_to(first)) @for name in others { ", " (link_to(name)) } }
                }
            }
            @for Figure { caption, content } in &finding.figures {
                figure { div { (figure_content(content)) } figcaption { (caption) } }
            }
        }
    }
}

pub(super) fn link_to(file: &str) -> Markup {
    html! { a href=(file) { (file) } }
}

fn figure_content(content: &Content) -> Markup {
    match content {
        Content::Picture(picture) => PreEscaped(picture.svg()),
        Content::Table { headings, rows } => html! {
            table.figures {
                tr { @for heading in headings { th { (heading) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            }
        },
    }
}
