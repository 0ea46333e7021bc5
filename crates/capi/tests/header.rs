//! The committed header is what cbindgen writes, round `layout.h` and `inline.h`. With `UPDATE_HEADER=1` this test rewrites it.

use std::{env, fs, path::Path};

#[test]
fn the_header_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let part = |name| format!("\n{}", fs::read_to_string(root.join("src").join(name)).unwrap().trim_end());
    config.after_includes = Some(part("layout.h"));
    config.trailer = Some(part("inline.h") + "\n\n#endif  // SCHLAGWERK_H");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .exclude_item("SchlagwerkPosition")
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    let path = root.join("include/schlagwerk.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(str::from_utf8(&header).unwrap().lines()),
        "the header is stale"
    );
}
