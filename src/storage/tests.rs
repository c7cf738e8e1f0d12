use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::replace::replace_file;
use super::*;

fn claim(path: &Path, inputs: &[&Path], force: bool) -> Result<Output, OutputError> {
    OutputRule::new(inputs, force).claim(path, starts_with(b"OURS"))
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn only_an_earlier_output_or_an_empty_file_is_replaced_unforced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    assert!(!claim(&path, &[], false).unwrap().is_earlier());
    for (held, force, after) in [("", false, "+"), ("OURS", false, "OURS+"), ("mine", true, "+")] {
        fs::write(&path, held).unwrap();
        claim(&path, &[], force).unwrap().append().unwrap().write_all(b"+").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), after);
    }
    assert!(matches!(claim(&path, &[], false), Err(OutputError::Foreign(_))));
    assert!(matches!(claim(folder.path(), &[], true), Err(OutputError::Io(..))));
    assert!(matches!(claim(&path.join("x"), &[], true), Err(OutputError::NoFolder(_))));
    assert_eq!(names(folder.path()), ["out"]);
}

#[test]
fn an_input_is_refused_by_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["in", "link"].map(|name| folder.path().join(name));
    fs::write(&input, "OURS").unwrap();
    fs::hard_link(&input, &link).unwrap();
    for name in [folder.path().join("./in")].into_iter().chain(cfg!(unix).then_some(link)) {
        assert!(matches!(claim(&name, &[&input], false), Err(OutputError::Input(_))));
        assert!(claim(&name, &[&input], true).is_ok());
    }
}

#[test]
fn one_run_writes_at_a_time_and_clears_up_after_a_killed_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    for name in [".out.chuhe-lock", ".out.a1B2c3.chuhe-tmp", ".out.x.a1B2c3.chuhe-tmp"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let output = claim(&path, &[], false).unwrap();
    output.replace(|out| out.write_all(b"OURS")).unwrap();
    output.append().unwrap();
    assert!(matches!(claim(&path, &[], true), Err(OutputError::Busy(_))));
    output.replace(|out| out.write_all(b"half").and(Err(io::Error::other("full")))).unwrap_err();
    for _ in 0..2 {
        assert_eq!(fs::read(output.keep_damaged().unwrap()).unwrap(), b"OURS");
    }
    drop(output);
    let left = [".out.x.a1B2c3.chuhe-tmp", "out", "out.damaged", "out.damaged-2"];
    assert_eq!(names(folder.path()), left);
}

#[test]
#[cfg(unix)]
fn links_and_permissions_are_as_for_any_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [plain, path, link] = ["plain", "out", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    replace_file(&path, |out| out.write_all(b"OURS")).unwrap();
    assert_eq!(mode(&path), mode(&plain));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    claim(&link, &[], false).unwrap().replace(|out| out.write_all(b"OURS 2")).unwrap();
    assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"OURS 2".to_vec(), 0o640));
}
