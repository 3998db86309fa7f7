//! The patterns of KEYS, SCAN and CONFIG GET: `*`, `?`, `[a-c]`, `[^a]`, and `\` to quote.

pub fn matches(whole_pattern: &[u8], whole_text: &[u8]) -> bool {
    // Redis answers a lone star without matching. Any other pattern fails on the empty name, even `**`.
    if whole_text.is_empty() {
        return matches!(whole_pattern, b"" | b"*");
    }
    let (mut pattern, mut text) = (whole_pattern, whole_text);
    let mut last_star: Option<(&[u8], &[u8])> = None;
    while let [byte, text_after @ ..] = text {
        if let [b'*', after @ ..] = pattern {
            pattern = after;
            last_star = Some((pattern, text));
        } else if let Some(after) = match_one(pattern, *byte) {
            (pattern, text) = (after, text_after);
        } else if let Some((after_star, [_, later @ ..])) = last_star {
            (pattern, text) = (after_star, later);
            last_star = Some((pattern, text));
        } else {
            return false;
        }
    }
    pattern.iter().all(|&byte| byte == b'*')
}

/// The rest of the pattern, if its first element accepts `byte`.
fn match_one(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    let (accepted, rest) = match pattern {
        [] => return None,
        [b'?', rest @ ..] => (true, rest),
        [b'[', b'^', class @ ..] => {
            let (found, rest) = in_class(class, byte);
            (!found, rest)
        }
        [b'[', class @ ..] => in_class(class, byte),
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte, rest),
    };
    accepted.then_some(rest)
}

fn in_class(mut class: &[u8], byte: u8) -> (bool, &[u8]) {
    let mut found = false;
    loop {
        let (low, high, rest) = match class {
            [b'\\', literal, rest @ ..] => (literal, literal, rest),
            [b']', rest @ ..] | rest @ [] => return (found, rest),
            [from, b'-', to, rest @ ..] => (from.min(to), from.max(to), rest),
            [literal, rest @ ..] => (literal, literal, rest),
        };
        found |= (low..=high).contains(&&byte);
        class = rest;
    }
}
