//! The commands, options, settings and INFO fields that not every version has.

use enumset::EnumSetType;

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
}

impl Feature {
    /// The release of Redis that brought it. This is for telling the user: a profile lists what it has.
    pub fn release(self) -> &'static str {
        use Feature::*;
        match self {
            KeepTtl | ScanType | ExpireEffort | LazyUserDel | KeySaveDelay | KeyMissEvents | CycleTimeInfo => "6.0",
            GetEx | GetDel | SetGet | SetDeadline | PopCount | FlushSync | EvictionTenacity | LazyUserFlush
            | LazyFreedInfo | ForkProgressInfo | ErrorCountInfo => "6.2",
            ExpireTime | ExpireConditions | NewKeyEvents | LastLoadInfo | TimeOverLimitInfo => "7.0",
        }
    }
}
