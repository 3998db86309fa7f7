//! Every rule in which the two versions differ.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    /// The classic algorithms, which most tutorials describe.
    V5_0,
    #[default]
    V7_2,
}

/// The release that brought a command, an option or a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u8, pub u8);

impl Release {
    /// Anything that both versions have.
    pub const OLD: Release = Release(5, 0);
}

impl std::fmt::Display for Release {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

/// How the expiry cycle chooses the keys of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sweep {
    /// Separate random draws. It goes again if more than 5 had expired.
    Random,
    /// A scan from a saved cursor. It goes again if more than a percentage had expired.
    Cursor,
}

#[derive(Debug)]
pub struct Profile {
    pub release: Release,
    pub full_name: &'static str,
    pub sweep: Sweep,
    /// An eviction sample reads its last chain to the end.
    pub samples_whole_chains: bool,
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
}

impl Version {
    pub const ALL: [Version; 2] = [Version::V5_0, Version::V7_2];

    pub fn named(name: &str) -> Option<Version> {
        Version::ALL.into_iter().find(|version| version.to_string() == name)
    }

    #[inline]
    pub fn profile(self) -> &'static Profile {
        match self {
            Version::V5_0 => &Profile {
                release: Release(5, 0),
                full_name: "5.0.14",
                sweep: Sweep::Random,
                samples_whole_chains: false,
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
            },
            Version::V7_2 => &Profile {
                release: Release(7, 2),
                full_name: "7.2.11",
                sweep: Sweep::Cursor,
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
            },
        }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.profile().release.fmt(out)
    }
}
