//! Enums whose variants have names, so that an option, its help and a result's report all spell them alike.

/// A closed set of named alternatives.
pub trait Choice: Copy + PartialEq + 'static {
    /// The variants, in order.
    const ALL: &'static [Self];
    /// Their names, in the same order.
    const NAMES: &'static [&'static str];

    /// The variant of this name.
    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|&known| known == name).map(|index| Self::ALL[index])
    }
}

/// Declares a [`Choice`]: an enum in which each variant is followed by `= "its-name"`. The first is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $visibility:vis enum $type:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        $visibility enum $type {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $crate::choice::Choice for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];
        }

        impl Default for $type {
            fn default() -> Self {
                <Self as $crate::choice::Choice>::ALL[0]
            }
        }

        impl $type {
            /// The name that options and results use.
            pub const fn name(self) -> &'static str {
                <Self as $crate::choice::Choice>::NAMES[self as usize]
            }
        }
    };
}
pub(crate) use choice;
