//! INCRBYFLOAT, which Redis works out in C's `long double`: on x86, 80 bits.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::X87DoubleExtended as LongDouble;

use super::call::{Answer, Call};
use crate::keyspace;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::reply::Reply;
use crate::store::value::{Type, Value};

/// `MAX_LONG_DOUBLE_CHARS`.
const LONGEST: usize = 5 * 1024 - 1;
const DECIMALS: usize = 17;

fn read(text: &[u8]) -> Result<LongDouble, Reply> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() <= LONGEST);
    let number = text.and_then(|text| match text.parse::<f64>().ok()? {
        named if named.is_infinite() && !text.contains(|letter: char| letter.is_ascii_digit()) => {
            Some(LongDouble::INFINITY)
        }
        _ => text.parse::<LongDouble>().ok().filter(|number| number.is_finite()),
    });
    number.ok_or_else(|| Reply::err("value is not a valid float"))
}

/// As `%.17Lf` writes it, less the zeros at the end. `None` beyond 128 bits.
fn write(number: LongDouble) -> Option<String> {
    const BIAS: i32 = 16_383 + 63;
    const SCALE: u128 = 10_u128.pow(DECIMALS as u32);
    let bits = number.abs().to_bits();
    let significand = u128::from(bits as u64);
    let (whole, decimals) = match (bits >> 64) as i32 - BIAS {
        65.. => return None,
        up @ 0.. => (significand << up, 0),
        down => {
            let (scaled, shift) = (significand * SCALE, down.unsigned_abs().min(127));
            let (quotient, rest, half) = (scaled >> shift, scaled & ((1 << shift) - 1), 1 << (shift - 1));
            let rounded = quotient + u128::from(rest > half || (rest == half && quotient % 2 == 1));
            (rounded / SCALE, rounded % SCALE)
        }
    };
    let sign = if number.is_negative() && whole + decimals > 0 { "-" } else { "" };
    Some(format!("{sign}{whole}.{decimals:0DECIMALS$}").trim_end_matches('0').trim_end_matches('.').to_owned())
}

/// Another machine might round differently, so it is propagated as a SET of the result.
pub fn incrbyfloat(c: &mut Call) -> Answer {
    let old = c.lookup_as(Type::String, Access::Write)?;
    let number = old.map_or(Ok(LongDouble::ZERO), |subject| read(&c.value(subject).bytes()))?;
    let sum = (number + read(&c.args[2])?).value;
    if !sum.is_finite() {
        return Err(Reply::err("increment would produce NaN or Infinity"));
    }
    let text = write(sum).ok_or_else(|| Reply::err("Redis would allow this, but Keyfall adds floats up to 3e38"))?;
    let key = c.key(1);
    keyspace::put(c.server, c.db, key, old, Value::text(text.as_bytes()), true);
    c.changed(KeyEvent::Incrbyfloat, key);
    c.propagate_as(&[b"SET", &c.args[1], text.as_bytes(), b"KEEPTTL"]);
    Ok(Reply::bulk(text))
}
