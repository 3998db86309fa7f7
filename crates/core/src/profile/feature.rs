//! The commands, options, settings and INFO fields that not every version has.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_complement};

use super::Version;

#[derive(Debug, EnumSetType)]
pub enum Feature {
    KeepTtl,
    ScanType,
    ExpireEffort,
    LazyUserDel,
    KeySaveDelay,
    KeyMissEvents,
    CycleTimeInfo,
    GetEx,
    GetDel,
    SetGet,
    /// SET with EXAT or PXAT.
    SetDeadline,
    PopCount,
    FlushSync,
    EvictionTenacity,
    LazyUserFlush,
    LazyFreedInfo,
    ForkProgressInfo,
    ErrorCountInfo,
    /// EXPIRETIME and PEXPIRETIME.
    ExpireTime,
    /// EXPIRE with NX, XX, GT or LT.
    ExpireConditions,
    NewKeyEvents,
    LastLoadInfo,
    TimeOverLimitInfo,
    DynamicHz,
    /// LMOVE and BLMOVE.
    ListMove,
    Copy,
    /// ZADD with GT or LT, and ZRANGE with BYSCORE, REV or LIMIT.
    SortedSetOptions,
    ClientEviction,
    /// HEXPIRE and its family.
    FieldTtl,
    /// HSETEX, HGETEX and HGETDEL.
    FieldGetSet,
    /// The policies that go by the last write.
    Lrm,
}

/// What 7.2 lacks.
const NEWER: EnumSet<Feature> = enum_set!(Feature::FieldTtl | Feature::FieldGetSet | Feature::Lrm);
const ONLY_REDIS: EnumSet<Feature> = enum_set!(Feature::Lrm | Feature::DynamicHz);

pub(super) const V5_0: EnumSet<Feature> = enum_set!(Feature::DynamicHz);
pub(super) const V7_2: EnumSet<Feature> = enum_set_complement!(NEWER);
pub(super) const V8_8: EnumSet<Feature> = EnumSet::all();
pub(super) const VALKEY_9_1: EnumSet<Feature> = enum_set_complement!(ONLY_REDIS);

impl Feature {
    /// Says that `what` needs it, and which version has it.
    pub fn missing_from(self, version: Version, what: &str) -> String {
        match self {
            Feature::DynamicHz => format!("{what} is in Redis, but {} has dropped it", version.title()),
            _ => format!("{what} came with {}, and this server follows {version}", self.release()),
        }
    }

    /// The releases that brought it. This is for telling the user: a profile lists what it has.
    pub fn release(self) -> &'static str {
        use Feature::*;
        match self {
            DynamicHz => "Redis 5.0",
            KeepTtl | ScanType | ExpireEffort | LazyUserDel | KeySaveDelay | KeyMissEvents | CycleTimeInfo => {
                "Redis 6.0"
            }
            GetEx | GetDel | SetGet | SetDeadline | PopCount | FlushSync | EvictionTenacity | LazyUserFlush
            | LazyFreedInfo | ForkProgressInfo | ErrorCountInfo | ListMove | Copy | SortedSetOptions => "Redis 6.2",
            ExpireTime | ExpireConditions | NewKeyEvents | LastLoadInfo | TimeOverLimitInfo | ClientEviction => {
                "Redis 7.0"
            }
            FieldTtl => "Redis 7.4 and Valkey 9.0",
            FieldGetSet => "Redis 8.0 and Valkey 9",
            Lrm => "Redis 8.6",
        }
    }
}
