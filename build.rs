//! Stamps the compiler and the target into the binary, for `--version` and benchmark reports.

use std::{env, process::Command};

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let compiler = Command::new(variable("RUSTC")).arg("--version").output().map(|output| output.stdout);
    let compiler = String::from_utf8_lossy(&compiler.unwrap_or_default())
        .split(' ')
        .take(2)
        .collect::<Vec<_>>()
        .join(" ");
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    let cpu = flags.split('\x1f').find_map(|flag| flag.split_once("target-cpu="));
    let cpu = cpu.map_or(String::new(), |(_, cpu)| format!(", target-cpu={cpu}"));
    println!(
        "cargo::rustc-env=SCHLAGWERK_BUILD={compiler}, {}, {}{cpu}",
        variable("TARGET"),
        variable("PROFILE")
    );
    println!("cargo::rerun-if-changed=build.rs");
}
