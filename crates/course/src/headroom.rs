//! How much memory a save needs besides `used_memory`, at several rates of writing.

use keyfall_core::{Bytes, Version};
use keyfall_sim::{Script, World};

pub const KEYS: u64 = 800;
pub const VALUE: Bytes = Bytes(10 << 20);
/// Values overwritten each second.
pub const RATES: [u64; 5] = [1, 3, 10, 30, 100];

/// The most that is copied during one BGSAVE, as a share of the data.
pub fn peak_share(rate: u64, version: Version) -> f64 {
    // A few bytes short, so that with its header each value fills its allocation.
    let size = VALUE.0 - 100;
    let script = format!(
        "@version {version}\n@fill {KEYS} size={size}\nBGSAVE\n\
         @traffic uniform keys={KEYS} size={size} op=set rate={rate} for=45s"
    );
    let mut world = World::default();
    world.play(&Script::parse(&script).expect("a valid script")).expect("it is within every limit");
    world.server().stats().latest_copied.0 as f64 / (KEYS * VALUE.0) as f64
}
