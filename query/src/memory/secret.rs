//! Text that looks like a password or a token. Notes are committed, and Git keeps what is
//! committed.

use onecarta_indexer::model::name::{fold, words};

const TOKEN_STARTS: &[&str] = &[
    "ghp_",
    "gho_",
    "ghs_",
    "ghu_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "xoxb-",
    "xoxp-",
    "AKIA",
    "AIza",
    "hf_",
    "eyJ",
];
const PASSWORD_WORDS: &[&str] = &[
    "пароль",
    "паролем",
    "пароля",
    "password",
    "passwd",
    "pwd",
    "pass",
];
const TOKEN_WORDS: &[&str] = &[
    "токен",
    "токеном",
    "token",
    "secret",
    "секрет",
    "apikey",
    "api_key",
    "api-key",
    "bearer",
    "basic",
];
/// They mix letters and digits, and often stand near such words.
const TECHNICAL: &[&str] = &[
    "base64",
    "sha256",
    "sha-256",
    "sha512",
    "oauth2",
    "pbkdf2",
    "utf-16",
    "cp1251",
    "windows-1251",
];
/// How many words may stand between "password" and its value.
const REACH: usize = 4;

/// What kind of secret `text` seems to hold. The secret itself is never repeated.
pub(super) fn secret_in(text: &str) -> Option<&'static str> {
    if text.contains("PRIVATE KEY-----") {
        return Some("a private key");
    }
    text.lines().find_map(|line| {
        let spaced = line
            .replace("://", "\0")
            .replace(':', " : ")
            .replace('=', " = ")
            .replace(';', " ; ");
        let tokens: Vec<&str> = spaced.split_whitespace().collect();
        let alone = line
            .split_whitespace()
            .zip(line.split_whitespace().skip(1).chain([""]))
            .find_map(stands_alone);
        alone.or_else(|| (0..tokens.len()).find_map(|at| follows(tokens[at], &tokens[at + 1..])))
    })
}

fn bare(token: &str) -> &str {
    token.trim_matches(['"', '\'', '`', '«', '»', ',', '.', '(', ')', '{', '}'])
}

fn is_placeholder(value: &str) -> bool {
    value.starts_with(['<', '$', '%', '&', '*', '…', ';'])
        || bare(value).is_empty()
        || bare(value).starts_with(['<', '$', '%', '*'])
}

fn stands_alone((word, next): (&str, &str)) -> Option<&'static str> {
    let login = word
        .split_once("://")
        .and_then(|(_, rest)| rest.split('/').next()?.rsplit_once('@'));
    if login
        .and_then(|(login, _)| login.split_once(':'))
        .is_some_and(|(_, password)| !is_placeholder(password))
    {
        return Some("an address with a password");
    }
    // The platform's own flag: /P"secret" or /P secret.
    let flagged = if word == "/P" {
        Some(next)
    } else {
        word.strip_prefix("/P").filter(|rest| rest.starts_with('"'))
    };
    if flagged.is_some_and(|value| {
        !is_placeholder(value) && (value.starts_with('"') || is_jumble(bare(value)))
    }) {
        return Some("a command line with a password");
    }
    let is_token = |run: &str| {
        run.len() >= 20 && is_jumble(run) && TOKEN_STARTS.iter().any(|start| run.starts_with(start))
            || is_random(run)
    };
    word.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-+".contains(letter))
        .any(is_token)
        .then_some("a token")
}

/// Long, and changing between cases and digits far more often than a name does.
fn is_random(run: &str) -> bool {
    let class =
        |byte: u8| u8::from(byte.is_ascii_uppercase()) + 2 * u8::from(byte.is_ascii_digit());
    let changes = run
        .as_bytes()
        .windows(2)
        .filter(|pair| class(pair[0]) != class(pair[1]))
        .count();
    let has_all = [
        u8::is_ascii_uppercase,
        u8::is_ascii_lowercase,
        u8::is_ascii_digit,
    ]
    .iter()
    .all(|is| run.bytes().any(|byte| is(&byte)));
    run.len() >= 32 && has_all && changes * 2 > run.len()
}

/// Latin letters with digits or signs, as no word has.
fn is_jumble(value: &str) -> bool {
    value.len() >= 6
        && value.is_ascii()
        && value.contains(|letter: char| letter.is_ascii_alphabetic())
        && value
            .trim_end_matches(['!', '?'])
            .contains(|letter: char| letter.is_ascii_digit() || "!@#$^*".contains(letter))
        && !value.contains(['\0', '/'])
        && !TECHNICAL.contains(&value.to_lowercase().as_str())
}

fn is_letters(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

fn follows(word: &str, rest: &[&str]) -> Option<&'static str> {
    let word = fold(bare(word));
    let is_among = |listed: &[&str]| {
        listed.iter().any(|known| {
            word.strip_suffix(known)
                .is_some_and(|start| start.is_empty() || start.ends_with(['_', '-', '.']))
        })
    };
    let is_password = is_among(PASSWORD_WORDS);
    if !is_password && !is_among(TOKEN_WORDS) {
        return None;
    }
    let is_number = |value: &str| {
        is_password && value.len() >= 3 && value.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_stated = |at: usize| at == 0 || [":", "=", "—", "-", "is"].contains(&rest[at - 1]);
    let is_value = |(at, value): (usize, &&str)| {
        let is_last = rest.get(at + 1).is_none_or(|next| *next == ";");
        // As in `Пароль = Параметры.Пароль;`.
        let is_code = rest[0] == "="
            && !value.is_ascii()
            && words(value).count() > 1
            && value.split('.').all(is_letters);
        let is_assigned = at == 1
            && [":", "="].contains(&rest[0])
            && (is_last && !is_code || value.starts_with(['"', '\'', '«']));
        !is_placeholder(value)
            && (is_assigned || is_jumble(bare(value)) || is_number(bare(value)) && is_stated(at))
    };
    rest.iter()
        .take(REACH + 1)
        .enumerate()
        .any(is_value)
        .then_some(if is_password { "a password" } else { "a token" })
}

#[cfg(test)]
mod tests {
    use super::secret_in;

    #[test]
    fn secrets_are_told_from_talk_about_them() {
        let [hub, random] = [
            ["ghp", "_a1B2c3D4e5F6g7H8i9J0k1"],
            ["q8ZrT2xLw9Kd4VbN", "7mYc1PfH6sJg3AuE5o"],
        ]
        .map(|parts| parts.concat());
        for secret in [
            "пароль: лошадь",
            "Пароль администратора Qwerty123!",
            "пароль от базы — 4815162",
            "password is hunter22",
            "Пароль = \"КоньВПальто\";",
            "Srvr=\"app\";Ref=\"trade\";Usr=\"Иван\";Pwd=\"да\";",
            "1cv8 DESIGNER /N Иван /P\"да\"",
            "DB_PASSWORD=swordfish",
            "Authorization: Bearer abc123def456",
            "опубликована на https://ivan:swordfish@example.com/trade",
            &hub,
            &random,
        ] {
            assert!(secret_in(secret).is_some(), "{secret}");
        }
        for harmless in [
            "Пароль хранится в безопасном хранилище",
            "Пароль: не храните его в коде",
            "Токен истекает через 3600 секунд",
            "Пароль = Параметры.Пароль; Токен = ТокенДоступа",
            "пароль передается в Base64",
            "Pwd=<пароль>; DB_PASSWORD=$SECRET",
            "the token comes from https://example.com:8443/oauth2",
            "коммит 9fceb02d0ae598e95dc970b74767f19372d61af8, ссылка \
             6f1b2c3d-4e5f-4a6b-8c7d-9e0f1a2b3c4d",
            "ExchangePlanDataSynchronizationSettings2026Form",
        ] {
            assert_eq!(secret_in(harmless), None, "{harmless}");
        }
    }
}
