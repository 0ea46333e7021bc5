//! A report as JUnit XML.

use std::io::{self, BufRead};

use quick_xml::{
    Reader, Writer,
    events::{BytesText, Event},
};

use super::report::{Grade, Report};

/// Whether an input opens as a JUnit report does.
pub fn is_junit(input: impl BufRead) -> bool {
    const MAX_PROLOG_BYTES: u64 = 1 << 16;
    let (mut xml, mut buffer) = (Reader::from_reader(input.take(MAX_PROLOG_BYTES)), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return matches!(root.name().as_ref(), "testsuite" | "testsuites");
            }
            Ok(Event::Decl(_) | Event::Comment(_) | Event::PI(_) | Event::DocType(_)) => {}
            Ok(Event::Text(text)) if text.trim().is_empty() => {}
            _ => return false,
        }
    }
}

/// Writes JUnit XML, with a test case for each line of an [itemised](Report::itemised) report, and one more for
/// the error that ended the run, if one did.
///
/// # Errors
/// If the output fails.
pub fn write_junit(report: &Report, error: Option<&str>, out: impl io::Write) -> io::Result<()> {
    let (lines, ending) = (report.grades(), error.map(|error| Grade::Error(error.into())));
    let grades = || lines.iter().map(|(_, grade)| grade).chain(&ending);
    let count = |is_kind: fn(&Grade) -> bool| grades().filter(|grade| is_kind(grade)).count().to_string();
    let totals = [
        ("name", "perft".to_owned()),
        ("tests", count(|_| true)),
        ("failures", count(|grade| matches!(grade, Grade::Failed(_)))),
        ("errors", count(|grade| matches!(grade, Grade::Error(_)))),
        ("skipped", count(|grade| matches!(grade, Grade::Skipped))),
    ];
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    let suite =
        xml.create_element("testsuite").with_attributes(totals.iter().map(|(key, value)| (*key, &**value)));
    suite.write_inner_content(|xml| {
        for (place, grade) in lines {
            write_case(xml, &place.source, &format!("line {}", place.line), grade)?;
        }
        ending.iter().try_for_each(|grade| write_case(xml, "schlagwerk suite", "the run", grade))
    })?;
    writeln!(xml.get_mut())
}

fn write_case(xml: &mut Writer<impl io::Write>, class: &str, name: &str, grade: &Grade) -> io::Result<()> {
    let case =
        xml.create_element("testcase").with_attributes([("classname", &*allowed(class)), ("name", name)]);
    let (element, message) = match grade {
        Grade::Passed => return case.write_empty().map(drop),
        Grade::Skipped => ("skipped", "no check was run".into()),
        Grade::Failed(message) => ("failure", allowed(message)),
        Grade::Error(message) => ("error", allowed(message)),
    };
    let detail = |xml: &mut Writer<_>| {
        let element = xml.create_element(element).with_attribute(("message", &*message));
        element.write_text_content(BytesText::new(&message)).map(drop)
    };
    case.write_inner_content(detail).map(drop)
}

/// Spells out the characters that XML cannot hold even as references, and the other control characters.
fn allowed(text: &str) -> String {
    let mut allowed = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            true => allowed.extend(c.escape_unicode()),
            false => allowed.push(c),
        }
    }
    allowed
}
