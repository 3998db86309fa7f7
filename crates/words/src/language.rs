//! The languages, and the text of their catalogues.

use strum::VariantArray;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// From a tag such as `zh-CN`.
    pub fn tagged(tag: &str) -> Option<Language> {
        let primary = tag.split(['-', '_']).next()?;
        Language::VARIANTS.iter().copied().find(|language| language.code().eq_ignore_ascii_case(primary))
    }

    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh",
        }
    }

    /// The captions, outlines, labels and errors in this language.
    pub fn source(self) -> &'static str {
        match self {
            Language::English => {
                concat!(include_str!("../locales/en/simulation.ftl"), include_str!("../locales/en/figures.ftl"))
            }
            Language::Chinese => {
                concat!(include_str!("../locales/zh/simulation.ftl"), include_str!("../locales/zh/figures.ftl"))
            }
        }
    }
}
