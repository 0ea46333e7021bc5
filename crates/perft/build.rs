//! Sets `cfg(optimised)`. Forcing the vector helpers inline is what makes them fast, but with no optimiser to
//! clean up it takes minutes to compile and gives huge stack frames.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
