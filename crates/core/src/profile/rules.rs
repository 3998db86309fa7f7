//! Every rule in which the simulated versions differ.

/// How the expiry cycle chooses the keys of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// Separate random draws. It goes again if more than 5 had expired.
    Random,
    /// A scan from a saved cursor. It goes again if more than a percentage had expired.
    Cursor,
}

/// The two projects built some things apart, such as the TTLs of hash fields, and word some errors apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Redis,
    Valkey,
}

/// What SET does with a deadline that has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PastDeadline {
    /// The key is written, and expires like any other.
    Stored,
    /// Any old key is deleted, and one expiry is counted either way.
    Deleted,
    /// Any old key expires. So does one that EXPIRE moves into the past.
    Expired,
}

#[derive(Debug)]
pub struct Rules {
    pub family: Family,
    pub sweep: Sweep,
    /// A round of the sweep gives up after this many calls of the scan for each key that it wants.
    pub scans_per_key: u32,
    /// The sweep leaves a database when its cursor is back at 0, counts only databases with deadlines toward its 16,
    /// and updates `avg_ttl` for several rounds at once.
    pub sweeps_one_lap: bool,
    /// The cron's time for rehashing goes to every table that needs it, and not to one.
    pub rehashes_all_tables: bool,
    pub past_deadline: PastDeadline,
    /// Queueing a command is refused when memory is full, even if it adds no data.
    pub queueing_adds_data: bool,
    /// A reply of 16 kB or more points at the value, and is not a copy of it.
    pub shares_large_replies: bool,
    /// A cursor has no sign and is not empty, and TYPE looks no key up.
    pub scan_is_strict: bool,
    pub most_samples: u32,
    /// An eviction sample reads its last chain to the end.
    pub samples_whole_chains: bool,
    /// Eviction fails if its sample meets only empty buckets, rather than drawing again.
    pub empty_sample_fails: bool,
    /// Eviction stops at a time limit and goes on from a timer.
    pub eviction_yields: bool,
    /// A table puts off growth that would pass `maxmemory`.
    pub growth_minds_limit: bool,
    pub exists_touches: bool,
    /// OBJECT looks a key up like any read, and so expires it.
    pub object_expires: bool,
    pub rename_keeps_lru: bool,
    pub randomkey_is_fair: bool,
    /// EXEC is refused when memory is full and a queued command adds data.
    pub exec_can_be_refused: bool,
    /// Errors name their command in quotes, and CONFIG SET gives a reason.
    pub detailed_errors: bool,
    /// A replica is sent a deadline, where the client gave a TTL.
    pub replicates_deadlines: bool,
    /// A child lets go of each large value once it has saved it.
    pub child_releases_pages: bool,
    pub fork_pauses_rehash: bool,
    /// A new value takes over the old one's 24 bits under any policy, and not only under LFU.
    pub overwrite_keeps_lru: bool,
    /// SET XX looks its key up once to see that it is there, and once more to write it.
    pub set_xx_touches_twice: bool,
    /// A SETBIT that changes nothing is neither announced nor propagated.
    pub setbit_skips_no_change: bool,
    /// The shared integers start with the clock in their 24 bits, rather than zero.
    pub stamps_shared_integers: bool,
    pub discard_can_be_refused: bool,
    /// An EXEC that is turned away ends its transaction.
    pub rejected_exec_aborts: bool,
    /// Inside a transaction SAVE is refused, and a child waits for the next tick.
    pub exec_defers_saving: bool,
    /// With no victim left, what the background thread frees meanwhile can still let the command through.
    pub awaits_background: bool,
    /// The backlog is allocated as it fills, rather than all at once.
    pub backlog_grows: bool,
    /// CONFIG GET, CONFIG SET and INFO take several names at once.
    pub takes_several_names: bool,
    /// Small collections are listpacks, where 5.0 has ziplists, quicklists and hash tables.
    pub has_listpacks: bool,
}

impl Rules {
    pub(super) const V5_0: Rules = Rules {
        family: Family::Redis,
        sweep: Sweep::Random,
        scans_per_key: 0,
        sweeps_one_lap: false,
        rehashes_all_tables: false,
        past_deadline: PastDeadline::Stored,
        queueing_adds_data: true,
        shares_large_replies: false,
        scan_is_strict: false,
        most_samples: i32::MAX as u32,
        samples_whole_chains: false,
        empty_sample_fails: false,
        eviction_yields: false,
        growth_minds_limit: false,
        exists_touches: true,
        object_expires: false,
        rename_keeps_lru: true,
        randomkey_is_fair: false,
        exec_can_be_refused: false,
        detailed_errors: false,
        replicates_deadlines: false,
        child_releases_pages: false,
        fork_pauses_rehash: false,
        overwrite_keeps_lru: false,
        set_xx_touches_twice: true,
        setbit_skips_no_change: false,
        stamps_shared_integers: true,
        discard_can_be_refused: true,
        rejected_exec_aborts: false,
        exec_defers_saving: false,
        awaits_background: false,
        backlog_grows: false,
        takes_several_names: false,
        has_listpacks: false,
    };

    pub(super) const V7_2: Rules = Rules {
        sweep: Sweep::Cursor,
        scans_per_key: 20,
        samples_whole_chains: true,
        eviction_yields: true,
        growth_minds_limit: true,
        exists_touches: false,
        object_expires: true,
        rename_keeps_lru: false,
        randomkey_is_fair: true,
        exec_can_be_refused: true,
        detailed_errors: true,
        replicates_deadlines: true,
        child_releases_pages: true,
        fork_pauses_rehash: true,
        overwrite_keeps_lru: true,
        set_xx_touches_twice: false,
        setbit_skips_no_change: true,
        stamps_shared_integers: false,
        discard_can_be_refused: false,
        rejected_exec_aborts: true,
        exec_defers_saving: true,
        awaits_background: true,
        backlog_grows: true,
        takes_several_names: true,
        has_listpacks: true,
        ..Rules::V5_0
    };

    pub(super) const V8_8: Rules = Rules {
        sweeps_one_lap: true,
        rehashes_all_tables: true,
        past_deadline: PastDeadline::Deleted,
        queueing_adds_data: false,
        shares_large_replies: true,
        scan_is_strict: true,
        most_samples: 64,
        empty_sample_fails: true,
        ..Rules::V7_2
    };

    pub(super) const VALKEY_9_1: Rules =
        Rules { family: Family::Valkey, scans_per_key: 10, past_deadline: PastDeadline::Expired, ..Rules::V8_8 };

    #[inline]
    pub fn is_valkey(&self) -> bool {
        self.family == Family::Valkey
    }
}
