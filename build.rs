fn main() {
    // The built-in pipelines are embedded in the binary, so a new or changed file there needs a
    // rebuild.
    println!("cargo::rerun-if-changed=pipelines");
}
