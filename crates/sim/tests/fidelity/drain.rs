//! 1,000,000 keys with one deadline, watched by an INFO every 100 ms, and perhaps by PINGs back to back.

use keyfall_core::{Nanos, Version};

use crate::client::{Client, SEEDS, mean};
use crate::report::{Table, within};

/// The costs of work were fitted to this many.
const KEYS: u64 = 1_000_000;
/// The recorder's median time from one PING to the next.
const ROUND_TRIP: Nanos = Nanos::from_micros(65);

struct Drain {
    /// Keys left and time spent in the cycle, at each poll.
    polls: Vec<(u64, Nanos)>,
    worst_wait: Nanos,
}

impl Drain {
    fn seconds(&self) -> f64 {
        self.polls.len() as f64 / 10.0
    }

    /// The cycle's share of the time while 95% to 5% of the keys are left.
    fn duty_percent(&self) -> f64 {
        let middle: Vec<_> =
            self.polls.iter().filter(|(left, _)| (KEYS / 20..=KEYS / 20 * 19).contains(left)).collect();
        (middle[middle.len() - 1].1 - middle[0].1).0 as f64 / 1e6 / (middle.len() - 1) as f64
    }
}

/// A server just before the deadline, and the deadline.
fn loaded(version: Version, keys: u64, seed: u64) -> (Client, Nanos) {
    let mut client = Client::new(version, seed, "");
    let deadline = client.whole_second(4);
    (0..keys).for_each(|id| client.set(id, 20, Some(deadline.millis())));
    client.send_at(deadline - Nanos::from_millis(400));
    (client, deadline)
}

fn drain((client, deadline): &(Client, Nanos), settings: &str, busy: bool) -> Drain {
    let mut client = client.clone();
    let ping = [b"PING".to_vec()];
    client.configure(settings);
    client.send_at(*deadline);
    let mut drain = Drain { polls: Vec::new(), worst_wait: Nanos(0) };
    while client.keys() > 0 {
        let poll = *deadline + Nanos::from_millis(100).times(drain.polls.len() as u64 + 1);
        while busy && client.server.now() < poll {
            let sent = client.server.now();
            client.send_at(sent + ROUND_TRIP);
            client.call(&ping);
            drain.worst_wait = drain.worst_wait.max(client.server.now() - sent);
        }
        client.send_at(poll);
        drain.polls.push((client.keys(), client.server.stats().cycle_time));
    }
    drain
}

#[test]
fn a_million_keys_drain_as_fast_with_the_same_pauses() {
    let servers = SEEDS.map(|seed| loaded(Version::V7_2, KEYS, seed));
    let mut table = Table::new("drain", &["Setting", "Polled, s", "Busy, s", "Worst wait, ms", "Duty when polled, %"]);
    for (hz, effort, real) in [
        (10, 1, [6.5, 3.0, 28.0, 22.0]),
        (100, 1, [5.3, 1.9, 7.1, 31.0]),
        (10, 10, [4.3, 2.6, 50.3, 35.0]),
        (100, 10, [2.0, 1.6, 11.6, 57.0]),
    ] {
        let settings = format!("hz {hz} active-expire-effort {effort}");
        let [polled, busy] = [false, true].map(|busy| servers.each_ref().map(|server| drain(server, &settings, busy)));
        let simulated = [
            mean(polled.iter().map(Drain::seconds)),
            mean(busy.iter().map(Drain::seconds)),
            mean(busy.iter().map(|drain| drain.worst_wait.0 as f64 / 1e6)),
            mean(polled.iter().map(Drain::duty_percent)),
        ];
        table.row(format!("7.2, hz {hz}, effort {effort}"));
        real.into_iter()
            .zip(simulated)
            .for_each(|(real, simulated)| table.cell(real, simulated, 1, within(real, real / 4.0)));

        if (hz, effort) == (10, 1) {
            table.require(simulated[3], within(22.0, 1.0));
            // The cycle leaves a table under 1% full, and during the shrink both arrays count: 11,796 keys.
            for drain in &polled {
                let stalled = drain.polls.iter().filter(|(left, _)| (11_700..=11_796).contains(left)).count();
                assert!((4..=12).contains(&stalled), "{stalled} polls at the stall: {:?}", drain.polls);
            }
        }
    }
    table.row("5.0, hz 10");
    table.cell(
        5.9,
        mean(SEEDS.map(|seed| drain(&loaded(Version::V5_0, KEYS, seed), "", false).seconds())),
        1,
        within(5.9, 5.9 / 4.0),
    );
    (0..3).for_each(|_| table.text("not measured"));
    table.finish();
}

#[test]
fn a_busy_server_drains_alike_in_an_experiment_that_no_cost_was_fitted_to() {
    let servers = SEEDS.map(|seed| loaded(Version::V7_2, 200_000, seed));
    let mut table = Table::new("small-drain", &["Setting", "Polled, s", "Busy, s", "Worst wait, ms"]);
    for (hz, effort, real) in
        [(10, 1, [1.2, 0.7, 26.6]), (100, 1, [0.7, 0.4, 5.8]), (10, 10, [0.9, 0.7, 48.1]), (100, 10, [0.5, 0.4, 10.7])]
    {
        let settings = format!("hz {hz} active-expire-effort {effort}");
        let [polled, busy] = [false, true].map(|busy| servers.each_ref().map(|server| drain(server, &settings, busy)));
        let simulated = [
            mean(polled.iter().map(Drain::seconds)),
            mean(busy.iter().map(Drain::seconds)),
            mean(busy.iter().map(|drain| drain.worst_wait.0 as f64 / 1e6)),
        ];
        table.row(format!("7.2, hz {hz}, effort {effort}"));
        // A polled server is not within 25%. The manual says so, with these figures.
        table.text(format!("{:.1} / {:.1}", real[0], simulated[0]));
        (1..3).for_each(|cell| table.cell(real[cell], simulated[cell], 1, within(real[cell], real[cell] / 4.0)));
    }
    table.finish();
}
