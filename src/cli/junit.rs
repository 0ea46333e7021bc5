//! The file of `suite --junit`. It never replaces a file of another kind, and never outlives a run that failed.

use std::{
    env,
    fs::{self, File},
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use schlagwerk_workbench::suite::{Report, is_junit, write_junit};

pub(crate) struct JunitFile<'a>(&'a Path);

impl<'a> JunitFile<'a> {
    /// Takes the file over. Until [`Self::write`] it reports an error, so that a run which is killed leaves that.
    pub(crate) fn claim(path: &'a Path, inputs: &[PathBuf]) -> Result<Self> {
        let (file, name) = (Self(path), path.display());
        let metadata = path.metadata().ok();
        if path == "-" || metadata.as_ref().is_some_and(|stream| !stream.is_file() && !stream.is_dir()) {
            return Ok(file);
        }
        let resolve = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        ensure!(
            inputs.iter().all(|input| resolve(input) != resolve(path)),
            "--junit would replace {name}, which is a suite"
        );
        if metadata.is_some_and(|old| old.is_file() && old.len() > 0) {
            let old = File::open(path).with_context(|| format!("cannot read {name}"))?;
            ensure!(
                is_junit(BufReader::new(old)),
                "--junit would replace {name}, which is not a JUnit report"
            );
        }
        file.write(&Report::default(), Some("the run did not finish"))?;
        Ok(file)
    }

    pub(crate) fn write(&self, report: &Report, error: Option<&str>) -> Result<()> {
        let write = || -> io::Result<()> {
            let out: Box<dyn Write> =
                if self.0 == "-" { Box::new(io::stdout()) } else { Box::new(File::create(self.0)?) };
            let mut out = BufWriter::new(out);
            write_junit(report, error, &mut out)?;
            out.flush()
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// If arguments that could not be parsed are those of `suite --junit`, puts the error in place of the last report.
pub(crate) fn report_usage_error(error: &str) {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let path = arguments.iter().enumerate().find_map(|(at, argument)| {
        match argument.to_str()?.strip_prefix("--junit")? {
            "" => arguments.get(at + 1).map(Path::new),
            rest => rest.strip_prefix('=').map(Path::new),
        }
    });
    let is_old_report = |path: &&Path| arguments[0] == "suite" && *path != "-" && path.is_file();
    if let Some(file) = path.filter(is_old_report).and_then(|path| JunitFile::claim(path, &[]).ok()) {
        // The usage error is the one to show.
        _ = file.write(&Report::default(), Some(error));
    }
}
