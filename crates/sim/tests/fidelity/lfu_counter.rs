//! The LFU counter after a known number of hits, with no decay.

use keyfall_core::{Reply, Unobserved, Version};

use crate::client::{Client, mean};
use crate::report::{Table, within};

/// Differences are held to this many standard errors.
const SIGMAS: f64 = 3.5;

fn counters(factor: u32, hits: u32, command: &str, keys: u64) -> Vec<f64> {
    let settings = format!("maxmemory-policy allkeys-lfu lfu-decay-time 0 lfu-log-factor {factor}");
    let counters = (0..keys).map(|seed| {
        let mut client = Client::new(Version::V7_2, seed << 32 | u64::from(hits + factor), &settings);
        client.set(0, 5, None);
        let (key, touch) = (client.key(0), [vec![b"TOUCH".to_vec()], vec![b"key:00000000".to_vec(); 1000]].concat());
        match (command, hits) {
            ("TOUCH", 1000) => assert_eq!(client.call(&touch), Reply::Integer(1000)),
            _ => (0..hits).for_each(|_| assert!(client.server.get(key, &mut Unobserved).unwrap())),
        }
        let Reply::Integer(counter) = client.run("OBJECT FREQ key:00000000") else { panic!("the key is there") };
        counter as f64
    });
    counters.collect()
}

#[test]
fn the_counter_has_the_same_mean_and_spread() {
    let mut table =
        Table::new("lfu-counter", &["Factor", "100 GET", "1,000 GET", "1,000 TOUCH", "100,000 hits", "1,000,000 hits"]);
    for line in include_str!("lfu_counter.csv").lines().skip(1) {
        let [factor, hits, command, keys, real_mean, real_sd] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let [keys, real_mean, real_sd] = [keys, real_mean, real_sd].map(|number| number.parse::<f64>().unwrap());
        // Where every real key was at the ceiling, a few keys are enough to show that ours are.
        let counters = counters(
            factor.parse().unwrap(),
            hits.parse().unwrap(),
            command,
            if real_sd == 0.0 { 5 } else { keys as u64 },
        );
        let average = mean(counters.iter().copied());
        let sd = mean(counters.iter().map(|counter| (counter - average) * (counter - average))).sqrt();
        if hits == "100" {
            table.row(factor);
        }
        table.require(average, within(real_mean, SIGMAS * real_sd * (2.0 / keys).sqrt()));
        table.require(sd, within(real_sd, SIGMAS * real_sd * (1.0 / keys).sqrt()));
        table.text(format!("{real_mean:.1} ± {real_sd:.1} / {average:.1} ± {sd:.1}"));
    }
    table.finish();
}
