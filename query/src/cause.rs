//! Findings that share a cause, such as the files that one folder lacks.

use onecarta_indexer::model::{Problem, ProblemKind};
use rustc_hash::FxHashMap;

/// Up to this many findings with one cause are each worth their own lines.
const FEW: usize = 5;

/// Equal for the problems of one layer and top folder that differ only in the names and lines that
/// they mention.
pub fn of_problem(problem: &Problem) -> String {
    if !matches!(problem.kind, ProblemKind::File | ProblemKind::NewerKind) {
        return problem.message.clone();
    }
    let is_name = |word: &str| {
        word.chars().any(|letter| {
            !letter.is_ascii() || letter.is_ascii_uppercase() || letter.is_ascii_digit()
        })
    };
    let wording: Vec<&str> = problem
        .message
        .split(' ')
        .filter(|word| !is_name(word))
        .collect();
    // A flat dump has the kind and a dot where the others have its folder.
    let folder = problem
        .file
        .split(['/', '.'])
        .find(|part| !part.is_empty())
        .unwrap_or_default();
    format!("{} {folder} {}", problem.layer, wording.join(" "))
}

/// For each of `causes`, how many are equal to it, if that is more than a few.
pub fn alike(causes: &[&str]) -> Vec<Option<usize>> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for cause in causes {
        *counts.entry(cause).or_default() += 1;
    }
    causes
        .iter()
        .map(|cause| (counts[cause] > FEW).then_some(counts[cause]))
        .collect()
}
