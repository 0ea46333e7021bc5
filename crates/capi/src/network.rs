//! The neural network.

use std::{ffi::c_char, mem::MaybeUninit};

use schlagwerk_eval::Evaluator;
use schlagwerk_network::{BuiltInEvaluator, Evaluation, Network, NetworkEvaluator};

use crate::{
    engine::SchlagwerkSearcher,
    moves::{SchlagwerkMove, trusted},
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, guard, read_text, required, unchecked},
};

/// A neural network that follows one thread's search. Reset it at the root, push each move before making it, and pop
/// it after taking it back. A pass needs neither. With no move pushed, it evaluates any position.
pub struct SchlagwerkNetwork(NetworkEvaluator);

/// Reads a network's file, or with a null `path` takes the built-in network. `schlagwerk_network_free` frees it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn schlagwerk_network_open(
    path: *const c_char,
    network: Option<&mut MaybeUninit<*mut SchlagwerkNetwork>>,
) -> SchlagwerkStatus {
    answer(network, || {
        let network = if path.is_null() {
            Network::built_in().clone()
        } else {
            // SAFETY: the header's contract.
            let path = unsafe { read_text(path) }?;
            let unreadable =
                |cause| SchlagwerkStatus::BadFile.because(format_args!("cannot read {path}: {cause}"));
            Network::open(&*path).map_err(unreadable)?
        };
        Ok(Box::into_raw(Box::new(SchlagwerkNetwork(NetworkEvaluator::new(network)))))
    })
}

/// Frees a network. A searcher that has it keeps its own copy. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_network_free(network: Option<Box<SchlagwerkNetwork>>) {
    drop(network);
}

/// Starts to follow a search from this position.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_network_reset_unchecked(
    network: &mut SchlagwerkNetwork,
    position: &SchlagwerkPosition,
) {
    unchecked(|| network.0.reset(&position.0));
}

/// Notes a legal move that is about to be made in this position.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_network_push_unchecked(
    network: &mut SchlagwerkNetwork,
    position: &SchlagwerkPosition,
    mv: SchlagwerkMove,
) {
    unchecked(|| network.0.push_move(&position.0, trusted(mv)));
}

/// Forgets the last move that was pushed.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_network_pop_unchecked(network: &mut SchlagwerkNetwork) {
    network.0.pop();
}

/// The score of the position that the pushed moves lead to, in centipawns from the view of the side to move.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_network_evaluate_unchecked(
    network: &mut SchlagwerkNetwork,
    position: &SchlagwerkPosition,
) -> i32 {
    unchecked(|| network.0.evaluate(&position.0))
}

/// Has a searcher play by a network, or with null by the per-piece evaluation. A new one has the built-in network.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_searcher_set_network(
    searcher: Option<&SchlagwerkSearcher>,
    network: Option<&SchlagwerkNetwork>,
) -> SchlagwerkStatus {
    guard(|| {
        let evaluator: BuiltInEvaluator =
            network.map_or_else(|| Evaluation::Pieces.into(), |network| network.0.network().clone().into());
        required(searcher)?.lock().set_evaluator(&evaluator);
        Ok(())
    })
}
