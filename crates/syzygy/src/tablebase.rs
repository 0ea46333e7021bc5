//! A set of table files, each opened on first use.

use std::{
    env,
    ffi::OsStr,
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use rustc_hash::FxHashMap;

use crate::{
    error::Error,
    material::{Material, Metric, TableName},
    table::Table,
};

/// A set of Syzygy tables.
///
/// A file is mapped into memory when it is first needed, and holds no file descriptor. As with any mapped
/// file, no program may shorten or rewrite it until the set is dropped; deleting or replacing it is harmless.
///
/// ```
/// use schlagwerk_syzygy::{Tablebase, Wdl};
///
/// let tablebase = Tablebase::new();
/// assert_eq!(tablebase.wdl(&"8/8/8/8/8/2k5/8/K7 w".parse()?)?, Wdl::Draw);
///
/// let error = tablebase.wdl(&"8/8/8/8/8/2k4r/8/K7 w".parse()?).unwrap_err();
/// assert_eq!(error.to_string(), "the table KRvK.rtbw is missing");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Tablebase {
    files: Vec<TableFile>,
    /// By metric, each file's place in `files`, under its material in either colouring.
    places: [FxHashMap<Material, usize>; 2],
    max_men: usize,
}

struct TableFile {
    name: TableName,
    path: Arc<Path>,
    table: OnceLock<Result<Box<Table>, Error>>,
}

impl Tablebase {
    /// A set with no tables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the files of a folder that are named as tables are, and returns how many there were. Of two files
    /// for one table, the one added first is used.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if the folder cannot be listed.
    pub fn add_directory(&mut self, folder: impl AsRef<Path>) -> Result<usize, Error> {
        let folder = folder.as_ref();
        // The files are opened later, when the program may have another working directory.
        let list = || fs::read_dir(std::path::absolute(folder)?)?.collect::<io::Result<Vec<_>>>();
        let entries = list().map_err(|cause| Error::unreadable(folder, cause))?;
        Ok(entries.iter().filter(|entry| self.add_file(entry.path())).count())
    }

    /// Adds the folders of a list, as `SyzygyPath` has them, and returns the errors of those that cannot be listed.
    /// They are separated as in `PATH`, or by semicolons on any system.
    #[must_use]
    pub fn add_directories(&mut self, list: impl AsRef<OsStr>) -> Vec<Error> {
        // A folder that is there is taken as it is spelt, whatever is in its name.
        let split = |text: PathBuf, parts: fn(&Path) -> Vec<PathBuf>| {
            if text.is_dir() { vec![text] } else { parts(&text) }
        };
        let at_semicolons =
            |text: &Path| text.to_string_lossy().split(';').map(|part| part.trim().into()).collect();
        let folders = split(list.as_ref().into(), |list| env::split_paths(list).collect());
        let folders = folders.into_iter().flat_map(|folder| split(folder, at_semicolons));
        folders
            .filter(|folder| !folder.as_os_str().is_empty())
            .filter_map(|folder| self.add_directory(folder).err())
            .collect()
    }

    /// Adds one file, if it is named as a table is, and says whether it is.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let Some(name) = path.file_name().and_then(|name| TableName::parse(name.to_str()?)) else {
            return false;
        };
        let places = &mut self.places[name.metric as usize];
        if !places.contains_key(&name.material) {
            places.extend(
                [name.material, name.material.swapped()].map(|material| (material, self.files.len())),
            );
            self.files.push(TableFile { name, path: path.into(), table: OnceLock::new() });
            if name.metric == Metric::Wdl {
                self.max_men = self.max_men.max(name.material.men());
            }
        }
        true
    }

    /// The most men, kings included, in any of the WDL tables; 0 if there is none.
    #[inline]
    pub fn max_men(&self) -> usize {
        self.max_men
    }

    /// The tables in the set.
    pub fn tables(&self) -> impl Iterator<Item = TableName> {
        self.files.iter().map(|file| file.name)
    }

    /// The errors of the files that a probe has needed and could not open: for a search, which passes over
    /// failed probes, to report afterwards.
    pub fn failures(&self) -> impl Iterator<Item = &Error> {
        self.files.iter().filter_map(|file| file.table.get()?.as_ref().err())
    }

    #[inline(always)]
    pub(crate) fn table(&self, name: TableName) -> Result<&Table, Error> {
        let Some(&place) = self.places[name.metric as usize].get(&name.material) else {
            return Err(Error::Missing(name));
        };
        let file = &self.files[place];
        file.table
            .get_or_init(|| Table::open(&file.path, file.name).map(Box::new))
            .as_deref()
            .map_err(Error::clone)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("files", &self.files.len()).field("max_men", &self.max_men).finish()
    }
}
