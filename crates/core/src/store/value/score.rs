//! A sorted set's scores, as Redis reads and writes them.

/// `string2d`. It takes infinity by name, but no number that is too large or too small for a double.
pub fn read(text: &[u8]) -> Option<f64> {
    let score: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    let mut digits = text.iter().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    let is_out_of_range = (score.is_infinite() || score == 0.0) && digits.any(|byte| (b'1'..=b'9').contains(byte));
    (!score.is_nan() && !is_out_of_range).then_some(score)
}

/// `d2string`: the fewest digits that read back the same, with an exponent only where there would be many zeros.
pub fn write(score: f64) -> String {
    /// Up to here a whole score is written as an integer.
    const WHOLE: f64 = (1_u64 << 62) as f64;
    if score.fract() == 0.0 && score.abs() <= WHOLE && score != 0.0 {
        return (score as i64).to_string();
    }
    let scientific = format!("{score:e}");
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return scientific };
    let exponent: i32 = exponent.parse().expect("an exponent is an integer");
    let zeros = exponent + 1 - mantissa.bytes().filter(u8::is_ascii_digit).count() as i32;
    let is_plain = if zeros >= 0 { zeros < 8 } else { zeros > -7 || exponent.abs() < 4 };
    if is_plain { score.to_string() } else { format!("{mantissa}e{exponent:+}") }
}
