//! The behaviour of the whole workspace, in one test program so that it is linked once.

mod castling_modes;
mod command_line;
mod endings;
mod engine_calls;
mod evaluation;
mod fuzzing;
mod games;
mod network;
mod notation;
mod other_engines;
mod passes;
mod perft;
mod pgn;
mod play;
mod rules;
mod search;
mod signatures;
mod stopping;
mod suites;
mod support;
mod tables;
mod uci;
mod uci_edges;
