//! What holds for the text of every page.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use crate::native::ROOT;

fn pages() -> Vec<PathBuf> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|e| e == "md")).chain([Path::new(ROOT).join("README.md")]).collect()
}

/// A page's text outside its fenced blocks, and those blocks, each with its language as the first line.
fn parts(page: &Path) -> (String, Vec<String>) {
    let text = read_to_string(page).unwrap();
    (text.split("\n```").step_by(2).collect(), text.split("\n```").skip(1).step_by(2).map(String::from).collect())
}

/// The name by which a link finds a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        for link in parts(&page).0.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || parts(&target).0.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let found = link.starts_with("https://") || target.exists() && (heading.is_empty() || has_heading());
            assert!(found, "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_readme_links_every_page() {
    let readme = parts(&Path::new(ROOT).join("README.md")).0;
    for page in pages().iter().map(|page| page.strip_prefix(ROOT).unwrap().to_str().unwrap()) {
        assert!(page == "README.md" || readme.contains(&format!("]({page})")), "{page}");
    }
}

#[test]
fn every_sample_is_run_or_says_why_not() {
    for page in pages() {
        for block in parts(&page).1 {
            let (language, code) = block.split_once('\n').unwrap();
            let fine = match code.split_once(" Not tested: ") {
                Some(("#" | "//", why)) => why.starts_with("installation") || why.starts_with("a long search"),
                Some(_) => false,
                None => {
                    ["console", "c", "cpp", "python", "r", "rust", "text"].contains(&language)
                        || language.starts_with("csv ")
                }
            };
            assert!(fine, "{}: {block}", page.display());
        }
    }
}
