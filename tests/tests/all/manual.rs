//! The manual's links lead somewhere. Its code runs as doctests.

use std::fs;
use std::path::Path;

use devkit::workspace;

fn anchors(page: &Path) -> Vec<String> {
    let anchor = |title: &str| title.trim().to_lowercase().replace(' ', "-").replace(['`', ',', '\''], "");
    let text = fs::read_to_string(page).unwrap();
    text.lines().filter(|line| line.starts_with('#')).map(|line| anchor(line.trim_start_matches('#'))).collect()
}

#[test]
fn every_link_leads_to_a_file_or_a_heading_and_the_readme_lists_every_page() {
    let readme = workspace().join("README.md");
    let pages = fs::read_dir(workspace().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = pages.filter(|path| path.is_file()).collect();
    for page in &pages {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(fs::read_to_string(&readme).unwrap().contains(&link), "the README lacks {link}");
    }
    let others = ["CHANGELOG.md", "CONTRIBUTING.md"].map(|name| workspace().join(name));
    for page in pages.iter().chain([&readme]).chain(&others) {
        let text = fs::read_to_string(page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
