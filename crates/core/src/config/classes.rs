//! The value of `notify-keyspace-events`: a letter for each class of event, and for each kind of channel.

use enumset::{EnumSet, EnumSetType, enum_set};

use crate::profile::{Feature, Version};

/// In the order that CONFIG GET lists them.
#[derive(Debug, EnumSetType)]
pub enum Class {
    Generic,
    String,
    List,
    Set,
    Hash,
    SortedSet,
    Expired,
    Evicted,
    Stream,
    Module,
    NewKey,
    KeyspaceChannel,
    KeyeventChannel,
    KeyMiss,
}

impl Class {
    fn letter(self) -> char {
        match self {
            Class::Generic => 'g',
            Class::String => '$',
            Class::List => 'l',
            Class::Set => 's',
            Class::Hash => 'h',
            Class::SortedSet => 'z',
            Class::Expired => 'x',
            Class::Evicted => 'e',
            Class::Stream => 't',
            Class::Module => 'd',
            Class::NewKey => 'n',
            Class::KeyspaceChannel => 'K',
            Class::KeyeventChannel => 'E',
            Class::KeyMiss => 'm',
        }
    }
}

const CHANNELS: EnumSet<Class> = enum_set!(Class::KeyspaceChannel | Class::KeyeventChannel);

/// What `A` stands for.
fn usual() -> EnumSet<Class> {
    !(CHANNELS | Class::NewKey | Class::KeyMiss)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(EnumSet<Class>);

impl Classes {
    pub fn parse(text: &[u8], version: Version) -> Result<Classes, String> {
        let meant = |letter: char| match letter {
            'A' => Some(usual()),
            _ => EnumSet::<Class>::all().iter().find(|class| class.letter() == letter).map(EnumSet::only),
        };
        let classes = text.iter().try_fold(EnumSet::empty(), |classes, &letter| Some(classes | meant(letter.into())?));
        // Redis 8.8 has classes for things that are not simulated.
        let more = if version == Version::V8_8 { "ocaSTIV" } else { "" };
        classes.map(Classes).ok_or_else(|| match text.iter().find(|letter| more.as_bytes().contains(letter)) {
            Some(&letter) => format!("Redis has the class '{}', but Keyfall does not simulate it", char::from(letter)),
            None => format!("Invalid event class character. Use 'Ag$lshzxeKEtmdn{more}'."),
        })
    }

    /// What a version needs to have these classes.
    pub(crate) fn features(self) -> impl Iterator<Item = Feature> {
        let newer = [(Class::NewKey, Feature::NewKeyEvents), (Class::KeyMiss, Feature::KeyMissEvents)];
        newer.into_iter().filter(move |(class, _)| self.has(*class)).map(|(_, feature)| feature)
    }

    #[inline]
    pub fn has(self, class: Class) -> bool {
        self.0.contains(class)
    }

    /// Classes alone publish nothing: it takes a kind of channel too.
    #[inline]
    pub fn is_on(self) -> bool {
        !self.0.is_disjoint(CHANNELS)
    }
}

impl std::fmt::Display for Classes {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut listed = self.0;
        if listed.is_superset(usual()) {
            out.write_str("A")?;
            // Beside A, Redis does not list n, though it is in force.
            listed -= usual() | Class::NewKey;
        }
        listed.iter().try_for_each(|class| write!(out, "{}", class.letter()))
    }
}
