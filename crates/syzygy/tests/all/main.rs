//! The prober against shakmaty-syzygy, against the rules of chess, and against damaged files.
//!
//! The tests of real tables take those of three and four men from `$SCHLAGWERK_TEST_DATA/syzygy`, and any others
//! from the folders in `$SYZYGY_PATH`. Without either they have nothing to check.

mod damage;
mod invented;
mod oracle;
mod play;
mod support;
