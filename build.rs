fn main() {
    // The built-in pipelines and rule files are embedded in the binary, so a new or changed file
    // there needs a rebuild.
    println!("cargo::rerun-if-changed=pipelines");
    println!("cargo::rerun-if-changed=rules");
}
