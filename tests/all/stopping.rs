//! A stop is never lost, and a signal that is ignored stays ignored.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use schlagwerk::{
    Game, Stop,
    perft::{Error, Method, Options, count},
    search::{Limits, Searcher},
};

use crate::support::{BINARY, position, uci_answer};

/// Four plies of this, made one by one, take most of a minute.
const QUEENS: &str = "1q1q1q1k/q1q1q1pp/1q1q1q2/8/8/2Q1Q1Q1/PP1Q1Q1Q/K1Q1Q1Q1 w";

#[test]
fn one_stop_ends_a_perft_and_a_search_that_start_after_it() {
    let stop = Stop::default();
    stop.request();
    let options = Options { stop: stop.clone(), ..Options::default() };
    assert!(matches!(count(&Default::default(), 12, options), Err(Error::Stopped)));
    let report = Searcher::new().unwrap().search(&Game::default(), &Limits { stop, ..Limits::default() });
    assert!(report.best_move().is_some());
}

#[test]
fn a_perft_in_progress_is_stopped_by_every_method() {
    for method in Method::ALL {
        let options = Options { method, threads: Some(1), ..Options::default() };
        let stop = options.stop.clone();
        let counting = thread::spawn(move || count(&position(QUEENS), 9, options));
        thread::sleep(Duration::from_millis(100));
        stop.request();
        assert!(matches!(counting.join().unwrap(), Err(Error::Stopped)), "{method}");
    }
}

#[test]
fn quit_ends_a_long_perft() {
    let output = uci_answer("go perft 13\ngo perft 13\nquit");
    assert_eq!(output.matches("info string stopped").count(), 2, "{output}");
}

#[test]
fn stop_ends_a_bench() {
    let output = uci_answer("bench\nstop\nisready");
    assert!(output.contains("info string stopped\nreadyok") && !output.contains("nps"), "{output}");
}

#[test]
fn closing_both_pipes_ends_any_job() {
    for go in ["go perft 13\n", "go depth 99\n"] {
        let mut engine = Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(engine.stdout.take());
        engine.stdin.take().unwrap().write_all(go.as_bytes()).unwrap();
        assert_eq!(engine.wait().unwrap().code(), Some(141));
    }
}

#[test]
#[cfg(unix)]
fn a_hangup_that_is_ignored_stays_ignored() {
    use std::io::Read;

    // Only the signal that is ignored is: the other one still ends the search.
    for (signal, milliseconds, status) in [("HUP", 1000, 0), ("TERM", 100_000, 130)] {
        let script = format!("trap '' HUP; exec \"$0\" analyse --movetime {milliseconds}");
        let mut child =
            Command::new("sh").args(["-c", &script, BINARY]).stdout(Stdio::piped()).spawn().unwrap();
        // The handler is set before the first line is printed.
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
        let found = child.wait_with_output().unwrap().status.code();
        assert_eq!(found, Some(status), "{signal}");
    }
}
