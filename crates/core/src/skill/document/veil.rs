//! An import's address as other machines get it, where the address is this machine's business.
//!
//! A veil holds the hash that the address has in a revision, so the revision is the same with
//! either, and so is every approval.

use std::borrow::Cow;

use blake3::Hash;

use super::{Document, DocumentError, digest};
use crate::skill::location::SKILL_FILE;

const START: &str = "another-machine:";
const FIELDS: [&str; 4] = ["imported-from", "imported_from", "pack-root", "pack_root"];

/// Gives what stands in an address's place, if anything does.
pub(crate) type Replace<'r> = &'r mut dyn FnMut(&str) -> Option<String>;

/// For a path, or a URL with a credential. It ends in the skill's own name, by which an agent's
/// copy of the skill is known.
pub(crate) fn veil(address: &str) -> Option<String> {
    if !is_private(address) {
        return None;
    }
    let mut names = address.rsplit(['/', '\\', '#', ':', '@']).filter(|name| !name.is_empty());
    let end = match names.next().unwrap_or_default() {
        SKILL_FILE => format!("{}/{SKILL_FILE}", names.next().unwrap_or_default()),
        name => name.to_owned(),
    };
    Some(format!("{START}{}/{end}", digest::of_text(address)))
}

/// The hash of the address behind a veil.
pub(crate) fn behind(veil: &str) -> Option<Hash> {
    Hash::from_hex(veil.strip_prefix(START)?.split('/').next()?).ok()
}

pub(crate) fn is_veil(address: &str) -> bool {
    behind(address).is_some()
}

fn is_private(address: &str) -> bool {
    let has_credential = address.split_once("://").is_some_and(|(scheme, rest)| {
        let login = rest.split('/').next().and_then(|authority| authority.rsplit_once('@'));
        login.is_some_and(|(login, _)| scheme != "ssh" || login.contains(':'))
    });
    has_credential
        || address.starts_with(['/', '\\', '~'])
        || address.starts_with("file:")
        || matches!(address.get(1..3), Some(":\\" | ":/"))
}

/// A skill file with its addresses replaced, those of the versions in its trailer too.
pub(crate) fn with_addresses<'b>(
    bytes: &'b [u8],
    replace: Replace,
) -> Result<Cow<'b, [u8]>, DocumentError> {
    if !names_a_field(bytes) {
        return Ok(bytes.into());
    }
    let Ok(mut document) = Document::parse(bytes, "") else {
        // What cannot be read has no revision to keep.
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        return Ok(lines.filter(|line| !names_a_field(line)).flatten().copied().collect());
    };
    let (mut lifecycle, mut versions) = (document.lifecycle().clone(), document.trailer().to_vec());
    let root = lifecycle.pack.as_mut().map(|member| &mut member.root);
    for address in lifecycle.imported_from.iter_mut().chain(root) {
        if let Some(other) = replace(address) {
            *address = other;
        }
    }
    for version in &mut versions {
        let text = with_addresses(version.text.as_bytes(), replace)?;
        version.text = String::from_utf8_lossy(&text).into_owned();
    }
    let is_past_same = versions == document.trailer();
    if is_past_same && lifecycle == *document.lifecycle() {
        return Ok(bytes.into());
    }
    document.set_lifecycle(&lifecycle)?;
    if !is_past_same {
        document.set_trailer(versions);
    }
    Ok(document.text().into_bytes().into())
}

fn names_a_field(bytes: &[u8]) -> bool {
    FIELDS.iter().any(|field| memchr::memmem::find(bytes, field.as_bytes()).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skill::lifecycle::Lifecycle;

    fn imported(from: &str) -> Document {
        let mut document = Document::new("jam", "Use for jam", "Boil.\n").unwrap();
        document
            .stamp(&Lifecycle { imported_from: Some(from.into()), ..Lifecycle::default() })
            .unwrap();
        document
    }

    #[test]
    fn a_veil_hides_the_address_and_keeps_the_revision() {
        for from in [
            "/home/secret/my skills #1/jam/SKILL.md",
            r"C:\Users\secret\jam\SKILL.md",
            "/secret/all.zip#jam/SKILL.md",
            "file:///secret/r.git#main:jam/SKILL.md",
            "https://me:secret@example.com/r#:jam/SKILL.md",
        ] {
            let text = imported(from).text();
            let veiled = with_addresses(text.as_bytes(), &mut veil).unwrap();
            let document = Document::parse(&veiled, "").unwrap();
            assert!(!document.text().contains("secret"), "{}", document.text());
            assert_eq!(document.digest(), imported(from).digest());
            assert_eq!(with_addresses(&veiled, &mut veil).unwrap(), veiled);
            let back = with_addresses(&veiled, &mut |_| Some(from.into())).unwrap();
            assert_eq!(String::from_utf8_lossy(&back), text);
        }
        assert_eq!(veil("git@example.com:o/r.git#:jam/SKILL.md"), None);
        assert_eq!(veil("ssh://git@example.com/r#:jam/SKILL.md"), None);
    }

    #[test]
    fn a_veil_stands_for_no_other_field() {
        let described = |text: &str| Document::new("jam", text, "").unwrap().digest();
        assert_ne!(described("/a/b"), described(&veil("/a/b").unwrap()));
    }

    #[test]
    fn a_file_that_cannot_be_read_goes_without_its_address() {
        let text = imported("/secret/SKILL.md").text().replacen("name:", "[name: {", 1) + "\0";
        assert!(Document::parse(text.as_bytes(), "").is_err());
        let veiled = with_addresses(text.as_bytes(), &mut veil).unwrap();
        let veiled = String::from_utf8_lossy(&veiled);
        assert!(!veiled.contains("secret") && veiled.contains("Boil."));
    }
}
