//! Making a faulty position as small as it can be.

use schlagwerk_position::{Role, Square};

use super::{
    compare::Examiner,
    fault::{Fault, Kind},
};
use crate::{Error, Root};

/// Removes pieces while the same fault stays: many at a time, and then fewer.
pub(super) fn shrink(examiner: &mut Examiner, original: Fault) -> Result<Fault, Error> {
    let stays_plausible = original.root.is_plausible();
    let men = |fault: &Fault| -> Vec<Square> {
        let board = fault.root.position.board();
        (board.occupied() - board.by_role(Role::King)).into_iter().collect()
    };
    let mut fault = original.clone();
    let mut at_once = men(&fault).len();
    examiner.is_hasty = original.kind == Kind::Timeout;
    while at_once > 0 {
        let mut smaller = None;
        for squares in men(&fault).chunks(at_once) {
            let mut setup = fault.root.to_setup();
            squares.iter().for_each(|&square| _ = setup.board.remove(square));
            if let Some(root) = Root::new(setup).ok().filter(|root| !stays_plausible || root.is_plausible()) {
                smaller = examiner
                    .diagnose(&root, fault.depth)?
                    .filter(|new| (new.kind, new.mv) == (fault.kind, fault.mv));
            }
            if smaller.is_some() {
                break;
            }
        }
        match smaller {
            Some(smaller) => fault = smaller,
            None => at_once = if at_once > 2 { at_once.div_ceil(2) } else { at_once - 1 },
        }
    }
    // A hasty wait can mistake a busy machine for a hang, so the result must stand the full wait.
    if std::mem::take(&mut examiner.is_hasty) {
        return Ok(examiner.mishap(&fault.root, &fault.line, fault.depth).unwrap_or(original));
    }
    Ok(fault)
}
