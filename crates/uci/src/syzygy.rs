//! The `SyzygyPath` option.

use std::{collections::HashSet, sync::Arc};

use schlagwerk_eval::Evaluator;
use schlagwerk_search::Searcher;
use schlagwerk_syzygy::{Metric, Tablebase};

#[derive(Debug, Default)]
pub(crate) struct Syzygy {
    tablebase: Arc<Tablebase>,
    reported_failures: HashSet<String>,
}

impl Syzygy {
    pub(crate) const DECLARATION: &str = "option name SyzygyPath type string default <empty>\n";

    /// Gives a searcher the tables of some folders, and says what was found. A folder that is not there costs
    /// only its own tables.
    pub(crate) fn set(
        &mut self,
        searcher: &mut Searcher<impl Evaluator + Clone + Send>,
        folders: &str,
    ) -> Vec<String> {
        let mut tablebase = Tablebase::new();
        let mut notes: Vec<_> =
            tablebase.add_directories(folders).iter().map(|error| format!("SyzygyPath: {error}")).collect();
        let count = |metric| tablebase.tables().filter(|name| name.metric() == metric).count();
        match (count(Metric::Wdl), count(Metric::Dtz), tablebase.max_men()) {
            (0, ..) if folders.is_empty() || !notes.is_empty() => {}
            (0, ..) => notes.push(format!("SyzygyPath: there is no WDL table in {folders}")),
            (wdl, dtz, men) => {
                notes.push(format!("found {wdl} WDL and {dtz} DTZ tables, of up to {men} men"))
            }
        }
        *self = Self { tablebase: tablebase.into(), ..Self::default() };
        searcher.set_tablebase((self.tablebase.max_men() > 0).then(|| self.tablebase.clone() as _));
        notes
    }

    /// The files that have proved unusable since the last call.
    pub(crate) fn new_failures(&mut self) -> Vec<String> {
        let failures = self.tablebase.failures().map(ToString::to_string);
        failures.filter(|failure| self.reported_failures.insert(failure.clone())).collect()
    }
}
