//! A class as one web page that needs no network and runs no script.

use std::fmt::{self, Write};

use super::style::plain;
use crate::classroom::check::Check;
use crate::classroom::grading::{Class, Group, Listing, Marks, Status, Student};
use crate::draw::{Picture, escape_html as escape, sprite_sheet};
use crate::english::counted;

const STYLE: &str = include_str!("class.css");
/// Once the page's pictures have taken this much, the rarer results go without.
const MAX_PICTURE_BYTES: usize = 8 << 20;

pub(crate) fn class(class: &Class) -> Vec<u8> {
    let mut page = Page { html: String::new(), picture_bytes: 0 };
    page.write(class).expect("a page can be written to memory");
    page.html.into_bytes()
}

struct Page {
    html: String,
    picture_bytes: usize,
}

impl Page {
    fn write(&mut self, class: &Class) -> fmt::Result {
        let title = escape(&class.assignment);
        writeln!(
            self.html,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}: class results</title>
<style>{STYLE}</style>
{}
<header><h1>{title}</h1>"#,
            sprite_sheet()
        )?;
        self.summary(class)?;
        self.roster(class)?;
        self.html.push_str("</header>\n<main>\n");
        class.groups().iter().try_for_each(|group| self.group(group))?;
        if class.lacks_evidence() || self.picture_bytes > MAX_PICTURE_BYTES {
            self.html.push_str("<p>This class has too many different results to draw them all.</p>\n");
        }
        writeln!(self.html, "</main>\n</html>")
    }

    fn summary(&mut self, class: &Class) -> fmt::Result {
        let statuses = class.statuses();
        write!(self.html, r#"<p class="counts">{}"#, counted(class.students().len(), "student"))?;
        for (status, count) in &statuses {
            write!(self.html, r#" <span class="status {0}">{count} {0}</span>"#, status.name())?;
        }
        self.html.push_str("</p>\n<div class=\"bar\" aria-hidden=\"true\">");
        for (status, count) in &statuses {
            write!(self.html, r#"<i class="{}" style="flex:{count}"></i>"#, status.name())?;
        }
        self.html.push_str("</div>\n");

        let failures = class.commonest_failures();
        if !failures.is_empty() {
            self.html.push_str("<h2>Commonest failures</h2>\n<ol class=\"failures\">\n");
            for (cause, count) in failures {
                writeln!(self.html, "<li><b>{count} ×</b> <span>{}</span></li>", escape(cause))?;
            }
            self.html.push_str("</ol>\n");
        }
        Ok(())
    }

    fn roster(&mut self, class: &Class) -> fmt::Result {
        self.html.push_str("<details class=\"roster\"><summary>All students, A to Z</summary>\n<table>\n");
        self.html.push_str("<tr><th>Student<th>Status<th>Score<th>Message\n");
        for (student, marks) in class.students() {
            let link = format!(r##"<a href="#{}">{}</a>"##, anchor(student), escape(&student.name));
            let (status, score) = (status(marks.status), score(marks));
            writeln!(self.html, "<tr><td>{link}<td>{status}<td>{score}<td>{}", escape(&student.message))?;
        }
        writeln!(self.html, "</table></details>")
    }

    fn group(&mut self, Group { marks, students }: &Group) -> fmt::Result {
        let size = counted(students.len(), "student");
        writeln!(self.html, r#"<section class="{}">"#, marks.status.name())?;
        writeln!(self.html, "<h2>{} {size} <span class=\"score\">{}</span></h2>", status(marks.status), score(marks))?;
        writeln!(self.html, "<p>{}</p>\n<div class=\"result\">", escape(&marks.cause))?;
        let pictured = || marks.checks.iter().filter(|check| check.pictures.is_some());
        if let Some(check) = pictured().find(|check| !check.passes()).or_else(|| pictured().next()) {
            self.pictures(check)?;
        }
        self.html.push_str("<ul class=\"checks\">\n");
        marks.checks.iter().try_for_each(|check| self.check(check, &marks.cause))?;
        self.html.push_str("</ul></div>\n<div class=\"students\">\n");
        students.iter().try_for_each(|student| self.student(student))?;
        writeln!(self.html, "</div></section>")
    }

    fn pictures(&mut self, check: &Check) -> fmt::Result {
        let Some(pictures) = check.pictures.as_ref().filter(|_| self.picture_bytes <= MAX_PICTURE_BYTES) else {
            return Ok(());
        };
        let actual = Picture::new(&pictures.actual).marking(pictures.marked.iter().copied());
        let figures = match &pictures.expected {
            Some(expected) => {
                vec![(Picture::new(expected), format!("Expected on {}", check.name)), (actual, "Actual".into())]
            }
            None => vec![(actual, "Final grid".into())],
        };
        self.html.push_str("<div class=\"pictures\">");
        for (picture, caption) in figures {
            let svg = picture.to_inline_svg(&caption);
            self.picture_bytes += svg.len();
            write!(self.html, "<figure>{svg}<figcaption>{}</figcaption></figure>", escape(&caption))?;
        }
        writeln!(self.html, "</div>")
    }

    fn check(&mut self, check: &Check, cause: &str) -> fmt::Result {
        let (status, mark) = if check.passes() { ("passed", '✓') } else { ("failed", '✗') };
        write!(self.html, r#"<li><b class="{status}" role="img" aria-label="{status}">{mark}</b>"#)?;
        write!(self.html, "<div>{}", escape(&check.name))?;
        if !check.message.is_empty() && check.message != cause {
            write!(self.html, "<small>{}</small>", escape(&check.message))?;
        }
        self.preformatted(&check.detail)?;
        writeln!(self.html, "</div></li>")
    }

    fn student(&mut self, student: &Student) -> fmt::Result {
        write!(self.html, "<details><summary>{}</summary>", escape(&student.name))?;
        write!(self.html, r#"<p id="{}">{}</p>"#, anchor(student), escape(&student.message))?;
        self.preformatted(&student.diagnostics)?;
        student.code.iter().try_for_each(|listing| self.listing(listing))?;
        writeln!(self.html, "</details>")
    }

    /// The line numbers stand apart, so that copying the code leaves them behind.
    fn listing(&mut self, Listing { name, text, is_cut }: &Listing) -> fmt::Result {
        let notice = if *is_cut { " (too long to show in full)" } else { "" };
        write!(self.html, r#"<h3>{}{notice}</h3><div class="code"><pre aria-hidden="true">"#, escape(name))?;
        (1..=text.lines().count()).try_for_each(|number| writeln!(self.html, "{number}"))?;
        write!(self.html, "</pre><pre>\n{}</pre></div>", escape(text))
    }

    fn preformatted(&mut self, text: &str) -> fmt::Result {
        if text.is_empty() { Ok(()) } else { write!(self.html, "<pre>{}</pre>", escape(&plain(text))) }
    }
}

fn status(status: Status) -> String {
    format!(r#"<span class="status {0}">{0}</span>"#, status.name())
}

fn score(marks: &Marks) -> String {
    format!("{}/{}", marks.score(), marks.max_score())
}

/// A browser opens the `<details>` around the target of a link.
fn anchor(student: &Student) -> String {
    format!("student-{}", student.number)
}
