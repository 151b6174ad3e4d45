use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::*;
use crate::{go_on, ids};

fn zip_with(s: &Scratch, name: &str, add: impl FnOnce(&mut ZipWriter<File>)) -> PathBuf {
    let path = s.dir.path().join(name);
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    add(&mut zip);
    zip.finish().unwrap();
    path
}

fn put(zip: &mut ZipWriter<File>, path: &str, text: &str) {
    let mode = if path.ends_with(".sh") { 0o755 } else { 0o644 };
    let options = SimpleFileOptions::default().system(zip::System::Unix).unix_permissions(mode);
    zip.start_file(path, options).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
}

/// Imports a zip of one good skill and what `spoil` does, which must change nothing.
fn refused(spoil: impl FnOnce(&mut ZipWriter<File>), patch: impl FnOnce(&mut Vec<u8>)) -> String {
    let s = Scratch::new();
    let path = zip_with(&s, "bad.zip", |zip| {
        put(zip, "good/SKILL.md", &skill_text("good", "x\n"));
        spoil(zip);
    });
    let mut bytes = fs::read(&path).unwrap();
    patch(&mut bytes);
    fs::write(&path, bytes).unwrap();
    let before = snapshot(s.dir.path());
    let message = s.import(&path, &mut go_on).unwrap_err().to_string();
    assert_eq!(snapshot(s.dir.path()), before);
    message
}

/// Rewrites the unpacked size that the zip's directory gives for its last entry.
fn claiming(size: u32) -> impl FnOnce(&mut Vec<u8>) {
    move |bytes| {
        let record = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
        bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
    }
}

#[test]
fn a_zip_or_a_skill_file_imports_with_its_run_bits_and_can_be_updated() {
    let s = Scratch::new();
    let pack = |body: &str| {
        zip_with(&s, "jam.skill", |zip| {
            put(zip, "SKILL.md", &skill_text("jam", body));
            put(zip, "scripts\\run.sh", "echo");
            put(zip, "more/tea/SKILL.md", &skill_text("tea", "x\n"));
            put(zip, "more/broken/SKILL.md", "---\nname: never closed\n");
            put(zip, "__MACOSX/more/tea/SKILL.md", "junk");
        })
    };
    let report = s.import_path(&pack("one\n"));
    assert_eq!(ids(&report.imported), ["jam", "tea"]);
    assert!(report.problems[0].path.ends_with("jam.skill#more/broken/SKILL.md"));
    let files = s.review("jam").unwrap().contents.file_details;
    assert_eq!((files.len(), &*files[0].path, files[0].executable), (1, "scripts/run.sh", true));

    s.accept("jam");
    pack("two\n");
    assert_eq!(ids(&s.check().updated), ["jam"]);
}

#[test]
fn an_entry_that_leads_out_or_is_a_link_refuses_the_zip() {
    for path in ["../evil", "good/../../evil", "..\\evil", "/evil", "C:\\evil"] {
        assert!(refused(|zip| put(zip, path, "x"), |_| {}).contains("leads outside"), "{path}");
    }
    let link = |zip: &mut ZipWriter<File>| {
        zip.add_symlink("good/key", "../../key", SimpleFileOptions::default()).unwrap();
    };
    assert!(refused(link, |_| {}).contains("'good/key' is a link"));
}

#[test]
fn a_bomb_a_huge_entry_and_a_false_size_refuse_the_zip() {
    let zeros = |zip: &mut ZipWriter<File>| {
        zip.start_file("good/zeros", SimpleFileOptions::default()).unwrap();
        io::copy(&mut io::repeat(0).take(100_000), zip).unwrap();
    };
    assert!(refused(zeros, claiming(150 << 20)).contains("200 times its own size"));
    assert!(refused(zeros, claiming(201 << 20)).contains("limit of 200 MiB"));
    assert!(refused(zeros, claiming(10)).contains("'good/zeros' cannot be unpacked"));
    assert!(refused(|_| {}, |bytes| bytes.truncate(40)).contains("not a zip file"));
}
