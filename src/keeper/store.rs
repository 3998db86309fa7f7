//! Somewhere to keep text under a name: the browser's storage, or in tests a map.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Storage is full, or blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotSaved;

pub trait Store {
    fn get(&self, name: &str) -> Option<String>;
    fn set(&self, name: &str, text: &str) -> Result<(), NotSaved>;
    fn remove(&self, name: &str);
    fn names(&self) -> Vec<String>;
}

impl dyn Store {
    /// Nothing, if what is there cannot be read.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_str(&self.get(name)?).ok()
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> Result<(), NotSaved> {
        self.set(name, &serde_json::to_string(value).expect("what is stored is plain data"))
    }
}
