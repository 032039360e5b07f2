//! What differs from a Git revision, uncommitted and untracked files too.

use std::io::{BufRead, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use onecarta_indexer::display_path;
use onecarta_query::Result;

use crate::error::{failed, invalid};
use crate::inventory::{Delta, is_source};

fn git(root: &Path, arguments: &[&str], input: Stdio) -> Result<Vec<u8>> {
    let output = Command::new("git")
        .arg("-C")
        .arg(root)
        .args(["-c", "core.fsmonitor=false"])
        .args(arguments)
        .stdin(input)
        .output();
    let output = output.map_err(|error| {
        failed(format!(
            "cannot run git: {error}; install it, or leave out --changed-since"
        ))
    })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let cause = String::from_utf8_lossy(&output.stderr);
    Err(invalid(format!(
        "git cannot compare {} with that revision: {}; check the revision, and fetch it in a shallow clone",
        display_path(root),
        cause.trim()
    )))
}

/// The commit's id, so that no later command takes the user's text for an option.
pub fn commit_of(root: &Path, revision: &str) -> Result<String> {
    let found = git(
        root,
        &[
            "rev-parse",
            "--verify",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ],
        Stdio::null(),
    )?;
    Ok(String::from_utf8_lossy(&found).trim().to_owned())
}

pub fn changed_since(root: &Path, commit: &str) -> Result<Delta> {
    let listed = |arguments: &[&str]| -> Result<Vec<String>> {
        let output = git(root, arguments, Stdio::null())?;
        Ok(String::from_utf8_lossy(&output)
            .split_terminator('\0')
            .map(str::to_owned)
            .collect())
    };
    if git(root, &["check-ignore", "--quiet", "."], Stdio::null()).is_ok() {
        return Err(invalid(format!(
            "Git ignores {}, so it cannot tell what has changed; leave out --changed-since",
            display_path(root)
        )));
    }
    let mut delta = Delta {
        added: listed(&["ls-files", "--others", "--exclude-standard", "-z"])?,
        ..Delta::default()
    };
    for pair in listed(&[
        "diff",
        "--name-status",
        "--no-renames",
        "--no-ext-diff",
        "--relative",
        "-z",
        commit,
        "--",
        ".",
    ])?
    .chunks_exact(2)
    {
        match &*pair[0] {
            "A" => delta.added.push(pair[1].clone()),
            "D" => delta.removed.push(pair[1].clone()),
            _ => delta.changed.push(pair[1].clone()),
        }
    }
    delta.removed.retain(|path| !delta.added.contains(path));
    delta.changed.extend(delta.added.iter().cloned());
    delta.retain(is_source);
    for list in [&mut delta.changed, &mut delta.added, &mut delta.removed] {
        list.sort();
    }
    Ok(delta)
}

/// What each path had in the commit, if it was there.
pub fn contents(root: &Path, commit: &str, paths: &[&String]) -> Result<Vec<Option<Vec<u8>>>> {
    let unreadable =
        |error: std::io::Error| failed(format!("cannot read the old files from git: {error}"));
    let mut requests = tempfile::tempfile().map_err(unreadable)?;
    for path in paths {
        writeln!(requests, "{commit}:./{path}").map_err(unreadable)?;
    }
    requests.rewind().map_err(unreadable)?;
    let output = git(
        root,
        &["cat-file", "--batch=%(objectsize)"],
        requests.into(),
    )?;
    let mut rest = &output[..];
    let mut all = Vec::new();
    for _ in paths {
        let mut head = String::new();
        rest.read_line(&mut head).map_err(unreadable)?;
        let Ok(size) = head.trim().parse::<u64>() else {
            all.push(None);
            continue;
        };
        let mut content = Vec::new();
        rest.by_ref()
            .take(size)
            .read_to_end(&mut content)
            .and_then(|_| rest.read_line(&mut head))
            .map_err(unreadable)?;
        all.push(Some(content));
    }
    Ok(all)
}
