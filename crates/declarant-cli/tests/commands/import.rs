//! `declarant import`, as a maintainer runs it.

use std::process::Command;

use serde_json::{Value, json};

/// The exit status, standard output and standard error, with the schema also on standard input.
fn import(schema: &str, arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("schema.json");
    std::fs::write(&path, schema).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_declarant"));
    command.arg("import").args(arguments).current_dir(&folder).stdin(std::fs::File::open(path).unwrap());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn types_go_to_standard_output_and_losses_to_both() {
    let size = json!({ "description": "In pixels.", "type": "integer", "minimum": 8, "not": { "const": 13 } });
    let schema = json!({ "type": "object", "properties": { "iconSize": size }, "additionalProperties": false });
    let (status, stdout, stderr) = import(&schema.to_string(), &["schema.json"]);
    assert_eq!(status, 0);
    assert_eq!(stderr, "note: #/properties/iconSize/not: `not` has no attribute, and is not checked\n");
    insta::assert_snapshot!(stdout, @r#"
    //! Types imported from a JSON Schema. After a change here, run `cargo xtask schema`.

    // Not carried over:
    // - #/properties/iconSize/not: `not` has no attribute, and is not checked

    use declarant::shape;

    /// The `Manifest` type.
    #[shape]
    #[serde(rename_all = "camelCase")]
    pub struct Manifest {
        /// In pixels.
        #[rule(minimum = 8)]
        pub icon_size: Option<u64>,
    }
    "#);
}

#[test]
fn the_root_can_be_chosen_and_named() {
    let root = |flags: &[&str]| {
        let (_, stdout, _) =
            import(r#"{ "$defs": { "size": { "enum": ["s"] } } }"#, &[&["-", "--output", "json"], flags].concat());
        serde_json::from_str::<Value>(&stdout).unwrap()["root"].clone()
    };
    assert_eq!(root(&["--at", "/$defs/size"]), "Size");
    assert_eq!(root(&["--at", "/$defs/size", "--name", "icon size"]), "IconSize");
}

#[test]
fn what_is_no_schema_prints_no_types() {
    for (schema, flags) in [("{", &[][..]), ("[]", &[]), (r#"{ "a": 1, "a": 2 }"#, &[]), ("{}", &["--at", "/a"])] {
        let (status, stdout, stderr) = import(schema, &[&["schema.json"], flags].concat());
        assert_eq!((status, stdout.as_str()), (2, ""), "{schema}");
        assert!(stderr.starts_with("error: schema.json: "), "{stderr}");
    }
}

#[test]
fn a_lost_power_fails_the_import_and_the_build() {
    let schema = json!({ "type": "object", "if": { "required": ["a"] }, "then": { "x-power": { "key": "root", "sentence": "" } } });
    let (status, stdout, _) = import(&schema.to_string(), &["schema.json"]);
    assert_eq!(status, 1);
    assert!(stdout.contains("compile_error!(\"#/then: the power `root` is left out"), "{stdout}");
}
