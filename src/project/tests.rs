//! Tests of projects on real folders, zips and levels.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::json;
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(bytes: Vec<u8>) -> Result<Project, Diagnostic> {
    Project::default().with_file("class.zip", File::new("class.zip", bytes)).unzip("class.zip")
}

fn level(properties: serde_json::Value) -> Result<Project, Diagnostic> {
    let config = json!({"audit_log": "private", "properties": properties});
    let xml = format!("<Pythonlab>\n  <config><![CDATA[{config}]]></config>\n</Pythonlab>");
    Level::parse(&File::new("a.level", xml)).map(Project::from_level)
}

fn text(project: &Project, path: &str) -> String {
    project.read(path).unwrap().text().unwrap().into_owned()
}

fn names(project: &Project) -> Vec<String> {
    project.list("").into_keys().collect()
}

#[test]
fn upper_layers_win_and_files_keep_their_own_names() {
    let starter = folder(&[("main.py", "starter"), ("custom.PY", "helper"), ("solution/main.py", "secret")]);
    let project = Project::from_folder(starter.path())
        .hiding(|path| path == "solution")
        .with_file(MAIN_FILE, File::new("alice.py", "alice"));
    assert_eq!(project.program().unwrap().name, "alice.py");
    assert_eq!(text(&project, "./data/../custom.py"), "helper");
    assert_eq!(names(&project), ["custom.PY", "main.py"]);
    assert!(matches!(project.read("solution/main.py"), Err(ReadError::Missing)));
    assert!(matches!(project.read("Custom.py"), Err(ReadError::Missing)));
}

#[test]
fn only_imports_look_in_libraries() {
    let library = folder(&[("custom.py", "")]);
    let project = Project::default().with_libraries(&[library.path().to_owned()]).unwrap();
    assert!(project.read_module("custom.py").is_ok());
    assert!(matches!(project.read("custom.py"), Err(ReadError::Missing)));
}

#[test]
fn no_path_leads_out() {
    let class = folder(&[("alice/main.py", ""), ("bob/main.py", "")]);
    let alice = Project::from_folder(class.path()).subfolder("alice");
    for path in ["../bob/main.py", "a/../../bob/main.py", class.path().join("bob/main.py").to_str().unwrap()] {
        assert!(matches!(alice.read(path), Err(ReadError::Denied)), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_inside() {
    let class = folder(&[("alice/main.py", "mine"), ("bob/main.py", "")]);
    for (target, link) in [("main.py", "inside.py"), ("../bob/main.py", "outside.py"), ("../bob", "bob")] {
        std::os::unix::fs::symlink(target, class.path().join("alice").join(link)).unwrap();
    }
    let _socket = std::os::unix::net::UnixListener::bind(class.path().join("alice/socket")).unwrap();
    let alice = Project::from_folder(class.path()).subfolder("alice");
    assert_eq!(text(&alice, "inside.py"), "mine");
    for path in ["outside.py", "bob/main.py", "socket"] {
        assert!(matches!(alice.read(path), Err(ReadError::Denied)), "{path}");
    }
    assert!(matches!(alice.hiding(|path| path == "main.py").read("inside.py"), Err(ReadError::Denied)));
}

#[test]
fn zips_open_through_wrappers_and_each_other() {
    let inner = zip(&[("work\\main.py", b"zoe")]);
    let files: [(&str, &[u8]); 3] =
        [("class/Zoe\u{308}.zip", &inner), ("class/al.py", b""), ("__MACOSX/class/._al.py", b"")];
    let class = unzipped(zip(&files)).unwrap().unwrapped();
    assert_eq!(names(&class), ["Zoë.zip", "al.py"]);
    let program = class.unzip("Zoë.zip").unwrap().unwrapped().program().unwrap();
    assert_eq!((&*program.name, &*program.origin), ("main.py", "class.zip/class/Zoë.zip/work/main.py"));
}

#[test]
fn bombs_and_damaged_zips_are_refused() {
    let bomb = unzipped(zip(&[("main.py", &vec![b' '; 2 << 20])])).unwrap();
    let error = bomb.read_up_to("main.py", 1 << 20).unwrap_err().diagnostic("main.py");
    assert_eq!(error.message, "class.zip/main.py is larger than the limit of 1 MiB");
    assert!(File::from_reader("liar".into(), std::io::repeat(0), 1, 1 << 20).is_err());
    assert!(unzipped(b"PK not really".to_vec()).err().unwrap().message.starts_with("cannot unzip class.zip"));
}

#[test]
fn a_level_holds_its_files_tests_and_grid() {
    for grid in [json!([[{"tileType": 1, "value": 4}]]), json!(r#"[[{"tileType": 1, "value": 4}]]"#)] {
        let project = level(json!({
            "serialized_maze": grid,
            "start_sources": {
                "files": {"0": {"name": "main.py", "contents": "a < b"}, "5": {"name": "b.py", "contents": "", "folderId": "1"}},
                "folders": {"1": {"name": "tools", "parentId": "0"}},
            },
            "validation_file": {"name": "test.py", "contents": ""},
        }))
        .unwrap();
        assert_eq!(names(&project), ["main.py", GRID_FILE, "test.py", "tools"]);
        assert_eq!(text(&project, "main.py"), "a < b");
        assert_eq!(project.level().unwrap().validation_file.as_deref(), Some("test.py"));
        assert_eq!(GridSource::search(&project, None).load().unwrap().grid.printout(), "4\n");
    }
}

#[test]
fn hostile_levels_are_refused() {
    let file = |name| json!({"0": {"name": name, "contents": "", "folderId": "1"}});
    let cause = |sources| level(json!({"start_sources": sources})).err().unwrap().message;
    assert!(cause(json!({"files": file("../x.py")})).ends_with("is not a plain name for a file or a folder"));
    assert!(cause(json!({"files": file("x.py"), "folders": {"1": {"name": "a", "parentId": "1"}}})).ends_with("end"));
    let deep = format!("<!-- <![CDATA[ -->{}", "<a>".repeat(100_000));
    assert!(Level::parse(&File::new("deep.level", deep)).err().unwrap().message.contains("too many XML tags"));
}

#[test]
fn the_grid_is_searched_for_in_order() {
    let search = |beside: &[(&str, &str)], working: &[(&str, &str)]| {
        let (beside, working) = (folder(beside), folder(working));
        let project = Project::from_folder(beside.path()).with_entry("walk.py");
        let found = GridSource::search(&project, Some(working.path())).load().unwrap();
        (found.grid.get(0, 0).unwrap().bucket, found.note.is_some())
    };
    assert_eq!(search(&[("walk.GRID", "1"), (GRID_FILE, "3")], &[(GRID_FILE, "2")]), (1, false));
    assert_eq!(search(&[(GRID_FILE, "3")], &[(GRID_FILE, "2")]), (2, true));
    assert_eq!(search(&[(GRID_FILE, "2\n")], &[(GRID_FILE, "2")]), (2, false));
    assert_eq!(search(&[(GRID_FILE, "3")], &[]), (3, false));
    assert_eq!(search(&[], &[]), (0, true));
}
